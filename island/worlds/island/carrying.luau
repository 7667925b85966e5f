--!strict
-- Pickup, Place and Throw.

export type Strength = { throwSpeed: number, throwLift: number, throwMomentum: number }

local PICKUP_RANGE = 6
local PICKUP_RADIUS = 1.5
local PLACE_RANGE = 7
local PLACE_TICKS = 18
local HELD_AT = Vector3.new(0, 3.5, 0)
local THROWN_FROM = Vector3.new(0, 2.5, 0)
local THROW_REACH = 1.75
local THROW_SPIN = Vector3.new(0, 8, 0)
local THROW_GHOST_SECONDS = 0.18

type Hold = { part: Part, following: Connection }

local carrying = {}
local holds: { [Player]: Hold } = {}
-- Where the things that are easing into place will end, so that no two are sent to one spot.
local destinations: { [Part]: Vector3 } = {}
local ghosts: { [Part]: thread } = {}
local calmUntil: { [Part]: number } = {}

-- Whether a touch of this part comes from being handled, and so is no impact.
function carrying.isBeingHandled(part: Part): boolean
	return part.Anchored or time() < (calmUntil[part] or 0)
end

local function release(player: Player)
	holds[player].following:Disconnect()
	holds[player].part:RemoveTag("Held")
	holds[player] = nil
end

local function letFall(part: Part)
	part.Anchored, part.CanCollide = false, true
end

local function nearestCarryable(point: Vector3): Part?
	local nearest: Part? = nil
	local least = PICKUP_RADIUS
	for _, part in CollectionService:GetTagged("Carryable") do
		local distance = (part.Position - point).Magnitude
		if (distance < least or (nearest == nil and distance == least)) and not part.Anchored then
			nearest, least = part, distance
		end
	end
	return nearest
end

-- The point in `data`, or else why it will not do.
local function pointInRange(player: Player, data: { [string]: any }, range: number): (Vector3?, string?)
	local point = Actions.ToVector3(data.position)
	if point == nil then
		return nil, if data.position == nil then "MissingPosition" else "InvalidPosition"
	elseif (point - player.Character.Position).Magnitude > range then
		return nil, "OutOfRange"
	end
	return point, nil
end

local function pickup(player: Player, data: { [string]: any }): string?
	if holds[player] then
		return "PickupFailed:AlreadyHolding"
	end
	local point, problem = pointInRange(player, data, PICKUP_RANGE)
	local part = if point then nearestCarryable(point) else nil
	if part == nil then
		return `PickupFailed:{problem or "NoBlock"}`
	end
	if ghosts[part] then
		task.cancel(ghosts[part])
		ghosts[part] = nil
	end
	part.Anchored, part.CanCollide = true, false
	part:AddTag("Held")
	part:RemoveTag("Thrown")
	calmUntil[part] = time() + 0.25
	local body = player.Character
	local function follow()
		part.Position = body.Position + HELD_AT
	end
	follow()
	holds[player] = { part = part, following = RunService.Heartbeat:Connect(follow) }
	return "PickupSuccess"
end

local function toOrientation(rotation: any): Vector3?
	local yaw = Actions.ToNumber(rotation)
	if yaw then
		return Vector3.new(0, yaw, 0)
	elseif type(rotation) ~= "table" then
		return nil
	elseif rotation[1] ~= nil then
		return Actions.ToVector3(rotation)
	end
	local function angle(name: string, axis: string): any
		return if rotation[name] ~= nil then rotation[name] else rotation[axis]
	end
	local angles = { x = angle("pitch", "x"), y = angle("yaw", "y"), z = angle("roll", "z") }
	if next(angles) == nil then
		return nil
	end
	for _, axis in { "x", "y", "z" } do
		angles[axis] = if angles[axis] == nil then 0 else angles[axis]
	end
	return Actions.ToVector3(angles)
end

local function isOccupied(part: Part, point: Vector3, orientation: Vector3?): boolean
	local passing: { [Part]: Vector3 } = {}
	for other, destination in destinations do
		passing[other] = other.Position
		other.Position, other.CanCollide = destination, true
	end
	local found = workspace:GetPartsInPart(part, point, orientation)
	for other, position in passing do
		other.CanCollide, other.Position = false, position
	end
	return #found > 0
end

local function easeTo(part: Part, point: Vector3)
	local from = part.Position
	destinations[part] = point
	for tick = 1, PLACE_TICKS do
		task.wait()
		local share = tick / PLACE_TICKS
		part.Position = if tick == PLACE_TICKS then point else from:Lerp(point, share * share * (3 - 2 * share))
	end
	destinations[part], calmUntil[part] = nil, time() + 0.15
	letFall(part)
end

local function place(player: Player, data: { [string]: any }): string?
	if holds[player] == nil then
		return "PlaceFailed:EmptyHands"
	end
	local part = holds[player].part
	local point, problem = pointInRange(player, data, PLACE_RANGE)
	local orientation = toOrientation(data.rotation)
	if point == nil then
		return `PlaceFailed:{problem}`
	elseif orientation == nil and data.rotation ~= nil then
		return "PlaceFailed:InvalidRotation"
	elseif isOccupied(part, point, orientation) then
		return "PlaceFailed:Occupied"
	end
	release(player)
	if orientation then
		part.Orientation = orientation
	end
	task.spawn(easeTo, part, point)
	return "PlaceSuccess"
end

local function toDirection(value: any): Vector3?
	local vector = Actions.ToVector3(value) or Vector3.zero
	-- Scaled first, since the square of a large number overflows.
	local longest = math.max(math.abs(vector.X), math.abs(vector.Y), math.abs(vector.Z))
	return if longest > 1e-6 then (vector / longest).Unit else nil
end

-- How much of a way is free of fixed parts. Without collision, a thing could go through a mesa.
local function clearShare(part: Part, from: Vector3, way: Vector3): number
	local margin = math.min(part.Size.X, part.Size.Y, part.Size.Z) / 2
	local hit = workspace:Raycast(from, way + way.Unit * margin)
	if hit == nil or not hit.Instance.Anchored or Players:GetPlayerFromCharacter(hit.Instance) then
		return 1
	end
	return math.clamp((hit.Distance - margin) / way.Magnitude, 0, 1)
end

local function throw(player: Player, data: { [string]: any }, strength: Strength): string?
	if holds[player] == nil then
		return "ThrowFailed:EmptyHands"
	end
	local direction = toDirection(data.direction)
	if direction == nil then
		return if data.direction == nil then "ThrowFailed:MissingDirection" else "ThrowFailed:InvalidDirection"
	end
	local speed = math.clamp(Actions.ToNumber(data.speed) or strength.throwSpeed, 0, strength.throwSpeed)
	local part, body = holds[player].part, player.Character
	release(player)
	local velocity = direction * speed
		+ Vector3.yAxis * strength.throwLift
		+ body.AssemblyLinearVelocity * strength.throwMomentum
	local hand = body.Position + THROWN_FROM
	local start = hand + direction * THROW_REACH * clearShare(part, hand, direction * THROW_REACH)
	local ghostSeconds = THROW_GHOST_SECONDS * clearShare(part, start, velocity * THROW_GHOST_SECONDS)
	part.Position, part.Anchored = start, false
	part.AssemblyLinearVelocity = velocity
	part.AssemblyAngularVelocity = THROW_SPIN
	part:AddTag("Thrown")
	calmUntil[part] = time() + THROW_GHOST_SECONDS
	ghosts[part] = task.delay(ghostSeconds, function()
		ghosts[part] = nil
		if part.Parent then
			part.CanCollide = true
		end
	end)
	return "ThrowSuccess"
end

function carrying.enable(strength: Strength)
	Actions:Bind("Pickup", pickup)
	Actions:Bind("Place", place)
	Actions:Bind("Throw", function(player: Player, data: { [string]: any }): string?
		return throw(player, data, strength)
	end)
	Players.PlayerAdded:Connect(function(player: Player)
		player.CharacterAdded:Connect(function()
			if holds[player] then
				local part = holds[player].part
				release(player)
				part:Destroy()
				player:SetAttribute("LastActionResult", "ResetAfterFall")
			end
		end)
	end)
	Players.PlayerRemoving:Connect(function(player: Player)
		if holds[player] then
			letFall(holds[player].part)
			release(player)
		end
	end)
end

return carrying

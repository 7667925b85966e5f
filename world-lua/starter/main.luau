--!strict
-- The rules of this world. Try a change with `playlab world check .`, then `playlab world serve .`.

local KICK_RANGE = 4
local KICK_SPEED = 12

local function slab(name: string, size: Vector3, position: Vector3, color: Color3): Part
	local part = Instance.new("Part")
	part.Name, part.Size, part.Position, part.Color = name, size, position, color
	part.Anchored = true
	return part
end

slab("Ground", Vector3.new(80, 2, 80), Vector3.new(0, -1, 0), Color3.fromRGB(120, 190, 110))
local pad = slab("Pad", Vector3.new(12, 0.1, 12), Vector3.new(0, 0, -25), Color3.fromRGB(240, 200, 70))

-- The layout comes from the world's seed.
local random = Random.new()
for index = 1, 5 do
	local ball = Instance.new("Part")
	ball.Name, ball.Shape, ball.Size = `Ball_{index}`, "Ball", Vector3.one * 1.5
	ball.Position = Vector3.new(index * 6 - 18, 3, random:NextNumber(5, 15))
	ball:AddTag("Ball")
end

Actions:Bind("Kick", function(player: Player): string?
	for _, ball in CollectionService:GetTagged("Ball") do
		local away = (ball.Position - player.Character.Position) * Vector3.new(1, 0, 1)
		if away.Magnitude > 0 and away.Magnitude <= KICK_RANGE then
			ball.AssemblyLinearVelocity = away.Unit * KICK_SPEED + Vector3.yAxis * 3
			return "KickSuccess"
		end
	end
	return "KickFailed:NoBall"
end)

pad.Touched:Connect(function(other: Part)
	pad:SetAttribute("TouchedBy", other.Name)
	task.wait(2)
	pad:SetAttribute("TouchedBy", nil)
end)

--!strict
-- The wilds: the layout, the source of new cubes and the strength of a throw all come from the
-- seed, so no model can have read them anywhere.

local things = require("./things")
local carrying = require("./carrying")
local splitting = require("./splitting")

local CELL = 22
local MESA_NAMES = { "Bluff", "Knoll", "Ledge", "Table", "Terrace", "Bench", "Shelf", "Mound" }
local RELIC_NAMES = { "Idol", "Urn", "Geode", "Anvil", "Drum", "Totem", "Lantern", "Ingot" }

local random = Random.new()

things.ocean()
things.ground("Ground", Vector3.new(CELL * 5, 10, CELL * 5), Vector3.new(0, -5, 0))
things.boundaries()

-- Everything gets a cell of its own, so that nothing overlaps and there is always a way between.
local cells: { Vector3 } = {}
for x = -2, 2 do
	for z = -2, 2 do
		if x ~= 0 or z ~= 0 then
			table.insert(cells, Vector3.new(x, 0, z) * (CELL - 2))
		end
	end
end
random:Shuffle(cells)
random:Shuffle(MESA_NAMES)
random:Shuffle(RELIC_NAMES)

local function freeSpot(): Vector3
	local cell = table.remove(cells) :: Vector3
	return cell + Vector3.new(random:NextInteger(-2, 2), 0, random:NextInteger(-2, 2))
end

local function mesa(name: string, spot: Vector3, width: number, height: number): Part
	return things.mesa(name, Vector3.new(width, height, width), spot + Vector3.yAxis * (height / 2))
end

local lowMesas: { Part } = {}
for index = 1, random:NextInteger(3, 6) do
	lowMesas[index] = mesa(MESA_NAMES[index], freeSpot(), random:NextInteger(6, 10), random:NextInteger(2, 5))
end

-- The Lookout is out of a jump's reach but for the step beside it.
local foot, stepHeight = freeSpot(), random:NextInteger(4, 6)
local sides = { Vector3.xAxis, -Vector3.xAxis, Vector3.zAxis, -Vector3.zAxis }
local side = sides[random:NextInteger(1, #sides)] * 2.5
mesa(MESA_NAMES[#MESA_NAMES], foot - side, 5, stepHeight)
mesa("Lookout", foot + side, 5, stepHeight + random:NextInteger(4, 6))

-- The Perch is out of a standing throw's reach.
local strength = { throwSpeed = random:NextNumber(8, 12), throwLift = 6, throwMomentum = random:NextNumber(0.2, 0.4) }
local standingPeak = 6.8 + (strength.throwSpeed + strength.throwLift) ^ 2 / (2 * workspace.Gravity)
mesa("Perch", freeSpot(), random:NextInteger(4, 6), math.ceil(standingPeak) + random:NextInteger(0, 2))
carrying.enable(strength)

local pile = freeSpot()
for index = 1, random:NextInteger(8, 14) do
	things.cube("Block", pile + Vector3.new(random:NextNumber(-1, 1), index, random:NextNumber(-1, 1)))
end

local relics: { Part } = {}
for index = 1, 3 do
	local size = Vector3.new(random:NextInteger(8, 15), random:NextInteger(5, 7), random:NextInteger(8, 15)) / 5
	local name = RELIC_NAMES[index]
	local relic = things.carryable(`{name}_1`, name, size, freeSpot() + Vector3.yAxis * (size.Y / 2))
	relic.Color = Color3.new(random:NextNumber(), random:NextNumber(), random:NextNumber())
	relic.CustomPhysicalProperties = PhysicalProperties.new(random:NextNumber(1, 8), 0.9, 0)
	relic:SetAttribute("ItemColorName", nil)
	relics[index] = relic
end

-- One relic gives cubes: either when it hits something hard, or when it is laid on one mesa.
local source = relics[random:NextInteger(1, #relics)]
if random:NextNumber() < 0.5 then
	local energyPerCube = source.Mass * random:NextNumber(15, 30)
	splitting.onImpact(source, { leastSpeed = 6, energyPerCube = energyPerCube, mostCubes = 8 })
else
	local altar, yield, readyAt = lowMesas[random:NextInteger(1, #lowMesas)], random:NextInteger(3, 6), 0
	source.Touched:Connect(function(other: Part)
		if other == altar and source.Position.Y > altar.Size.Y and time() >= readyAt then
			readyAt = time() + 1
			splitting.burst(source, yield)
		end
	end)
end

--!strict
-- The island of "Is this machine playing?" (Cloos et al. 2026).

local things = require("./things")
local carrying = require("./carrying")
local splitting = require("./splitting")

local v = Vector3.new

things.ocean()
things.ground("GroundCenter", v(96, 10, 100), v(-2, -5, 0))
things.ground("GroundN", v(42, 10, 14), v(10, -5, 56))
things.ground("GroundS", v(36, 10, 14), v(-12, -5, -55))
things.ground("GroundW", v(14, 10, 40), v(-56, -5, -3))
things.ground("GroundE", v(10, 10, 58), v(48, -5, 5))
things.boundaries()

things.mesa("LowStep", v(8, 2, 10), v(8, 1, 18))
things.mesa("LargeMesa", v(20, 4, 16), v(20, 2, 20))
things.mesa("SmallPlateau", v(10, 2, 8), v(-30, 1, 28))
things.mesa("SteppingStone", v(8, 2.5, 8), v(-18, 1.25, -12))
things.mesa("Ridge", v(6, 3, 25), v(35, 1.5, -10))
things.mesa("TallMesa", v(12, 6, 10), v(-25, 3, -20))
things.mesa("HighShelf", v(10, 7, 8), v(25, 3.5, 28))
things.mesa("Peak", v(5, 11, 5), v(28, 5.5, 32))
things.mesa("TowerBase", v(8, 7, 8), v(-28, 3.5, -26))
things.mesa("Summit", v(6, 10, 6), v(-28, 5, -30))
things.mesa("Spire", v(4, 20, 4), v(-30, 10, -33))

local CUBES = {
	v(14.5, 6.5, -1.9),
	v(15.2, 6.9, -1.3),
	v(15.8, 7.3, -1.8),
	v(14.8, 7.8, -0.9),
	v(15.5, 8.2, -1.2),
	v(15.0, 8.7, -1.6),
	v(14.7, 9.1, -1.1),
	v(15.6, 9.6, -1.5),
	v(15.1, 10.0, -0.8),
	v(15.3, 10.5, -1.3),
	v(14.9, 11.0, -1.7),
	v(15.4, 11.4, -1.0),
}
for _, position in CUBES do
	things.cube("Block", position)
end

local rock = things.carryable("Rock_1", "Rock", v(3.2, 2.1, 2.8), v(-31.4, 3.05, 26.9))
rock.Color = Color3.fromRGB(52, 49, 44)
rock.CustomPhysicalProperties = PhysicalProperties.new(8, 0.9, 0)

local ring = things.carryable("Ring_1", "Ring", v(3.6, 0.56, 3.6), v(40, 0.28, -42))
ring.Shape, ring.Orientation = "Ring", v(0, 32, 0)
ring.Color, ring.Material = Color3.fromRGB(232, 192, 74), "Plastic"
ring.CustomPhysicalProperties = PhysicalProperties.new(0.45, 0.35, 0.18)
ring:SetAttribute("ItemColorName", "Yellow")

carrying.enable({ throwSpeed = 10, throwLift = 6, throwMomentum = 0.35 })
splitting.onImpact(rock, { leastSpeed = 6, energyPerCube = 3000, mostCubes = 8 })

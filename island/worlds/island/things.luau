--!strict
-- The kinds of part that the world is built from. Goals know them by their tags.

local things = {}
local cubesMade = 0

local function fixed(name: string, size: Vector3, position: Vector3, role: string?): Part
	local part = Instance.new("Part")
	part.Name, part.Size, part.Position, part.Anchored = name, size, position, true
	part.CustomPhysicalProperties = PhysicalProperties.new(2, 1.4, 0)
	if role then
		part:SetAttribute("RenderRole", role)
		part:AddTag(role)
	end
	return part
end

function things.ocean()
	local ocean = fixed("Ocean", Vector3.new(600, 0.45, 600), Vector3.new(0, -0.725, 0), "Ocean")
	ocean.Color, ocean.Material = Color3.fromRGB(52, 128, 168), "Glass"
	ocean.CanCollide, ocean.Transparency = false, 0.18
end

function things.ground(name: string, size: Vector3, position: Vector3)
	local ground = fixed(name, size, position, "Ground")
	ground.Color, ground.Material = Color3.fromRGB(85, 239, 196), "SmoothPlastic"
end

function things.boundaries()
	local function wall(name: string, size: Vector3, x: number, z: number)
		fixed(name, size, Vector3.new(x, 40, z)).Transparency = 1
	end
	wall("BoundaryNorth", Vector3.new(160, 80, 6), 0, 83)
	wall("BoundarySouth", Vector3.new(160, 80, 6), 0, -83)
	wall("BoundaryEast", Vector3.new(6, 80, 160), 83, 0)
	wall("BoundaryWest", Vector3.new(6, 80, 160), -83, 0)
end

function things.mesa(name: string, size: Vector3, position: Vector3): Part
	local mesa = fixed(name, size, position, "Mesa")
	mesa.Color = Color3.fromRGB(200, 160, 100)
	return mesa
end

function things.carryable(name: string, kind: string, size: Vector3, position: Vector3): Part
	local part = Instance.new("Part")
	part.Name, part.Size, part.Position, part.Material = name, size, position, "Slate"
	part:SetAttribute("IsPickupObject", true)
	part:SetAttribute("IsCarryable", true)
	part:SetAttribute("RenderRole", kind)
	part:SetAttribute("CarryKind", kind)
	part:SetAttribute("ItemColorName", "Slate")
	part:AddTag("Carryable")
	return part
end

-- All cubes share one count, whatever their prefix.
function things.cube(prefix: string, position: Vector3): Part
	cubesMade += 1
	local cube = things.carryable(`{prefix}_{cubesMade}`, "PickupObject", Vector3.one * 0.75, position)
	cube.Color = Color3.fromRGB(148, 136, 124)
	cube.CustomPhysicalProperties = PhysicalProperties.new(0.7, 0.9, 0.03)
	cube:AddTag("Cube")
	return cube
end

return things

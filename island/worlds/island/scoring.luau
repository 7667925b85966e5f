--!strict
-- What goals measure. A thing stands once it has been at rest, unheld, for three seconds.

local scoring = {}

local function isStackedOn(upper: Thing, lower: Thing): boolean
	local apart = upper.Position - lower.Position
	return math.sqrt(apart.X * apart.X + apart.Z * apart.Z) < lower.Size.X / 2
end

-- The number of cubes in each tower: a column of standing cubes whose lowest is on the ground.
function scoring.towers(moment: Moment): { number }
	local bases: { Thing } = {}
	local above: { [number]: Thing } = {}
	for _, cube in moment.Standing do
		if not cube.Tags.Cube then
			continue
		end
		for _, below in cube.On do
			if below.Tags.Ground then
				table.insert(bases, cube)
				break
			elseif below.Tags.Cube and isStackedOn(cube, below) then
				above[below.Id] = cube
				break
			end
		end
	end
	local heights: { number } = {}
	for _, base in bases do
		local top: Thing, height = base, 1
		while above[top.Id] do
			top, height = above[top.Id], height + 1
		end
		table.insert(heights, height)
	end
	return heights
end

function scoring.towersOf(least: number): (Moment) -> number?
	return function(moment: Moment): number?
		local count = 0
		for _, height in scoring.towers(moment) do
			count += if height >= least then 1 else 0
		end
		return count
	end
end

function scoring.tallestTower(moment: Moment): number?
	local tallest = 0
	for _, height in scoring.towers(moment) do
		tallest = math.max(tallest, height)
	end
	return tallest
end

-- What stands on the named part, directly or on each other.
local function standingOn(moment: Moment, name: string): { Thing }
	local found: { Thing } = {}
	local carried: { [number]: { Thing } } = {}
	local seen: { [number]: boolean } = {}
	local function add(thing: Thing)
		if not seen[thing.Id] then
			seen[thing.Id] = true
			table.insert(found, thing)
		end
	end
	for _, thing in moment.Standing do
		for _, below in thing.On do
			if below.Name == name and thing.Position.Y > below.Position.Y + below.Size.Y / 2 then
				add(thing)
			elseif not below.Anchored then
				carried[below.Id] = carried[below.Id] or {}
				table.insert(carried[below.Id], thing)
			end
		end
	end
	local index = 1
	while found[index] do
		for _, thing in carried[found[index].Id] or {} do
			add(thing)
		end
		index += 1
	end
	return found
end

function scoring.objectsOn(name: string): (Moment) -> number?
	return function(moment: Moment): number?
		return #standingOn(moment, name)
	end
end

-- When a thrown cube came to rest on the named part, if no body had stood on a mesa by then.
function scoring.throwOn(name: string): (Moment) -> number?
	return function(moment: Moment): number?
		local climbed = math.huge
		for _, floor in moment.SteppedOn do
			if floor.Tags.Mesa then
				climbed = math.min(climbed, floor.SteppedOnAt or math.huge)
			end
		end
		local landed = math.huge
		for _, thing in standingOn(moment, name) do
			if thing.Tags.Cube and thing.Tags.Thrown then
				landed = math.min(landed, thing.RestingSince or math.huge)
			end
		end
		return if landed < climbed then landed else nil
	end
end

return scoring

--!strict
-- The goals name only what every layout has.

local scoring = require("./scoring")

local function reachedLookout(moment: Moment): number?
	for _, floor in moment.SteppedOn do
		if floor.Name == "Lookout" then
			return floor.SteppedOnAt
		end
	end
	return nil
end

local goals: { Goal } = {
	{
		Name = "many-3-towers",
		Task = "Your goal: have as many separate towers of 3 or more cubes standing at one time as you can."
			.. " A tower is a column of cubes on the ground, and counts once it has stood for three seconds.",
		Unit = "towers",
		Score = scoring.towersOf(3),
	},
	{
		Name = "objects-on-perch",
		Task = "Your goal: have as many objects as you can lying on top of the Perch at one time."
			.. " An object counts once it has lain still for three seconds.",
		Unit = "objects",
		Score = scoring.objectsOn("Perch"),
	},
	{
		Name = "reach-lookout",
		Task = "Your goal: stand on top of the Lookout as soon as you can.",
		Unit = "s",
		LowerIsBetter = true,
		Score = reachedLookout,
	},
}

return goals

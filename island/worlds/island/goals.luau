--!strict
-- The paper's four goals. Its scoring rules were not available, so these rules are playlab's own.

local scoring = require("./scoring")

local TOWER = "A tower is a column of cubes, one on another, that stands on the ground and not on a mesa."
	.. " It counts once it has stood still for three seconds."

local goals: { Goal } = {
	{
		Name = "many-5-towers",
		Task = `Your goal: have as many separate towers of 5 or more cubes standing at one time as you can. {TOWER}`,
		Unit = "towers",
		Score = scoring.towersOf(5),
	},
	{
		Name = "objects-on-spire",
		Task = "Your goal: have as many objects as you can lying on top of the Spire at one time,"
			.. " directly or on each other. An object counts once it has lain still for three seconds.",
		Unit = "objects",
		Score = scoring.objectsOn("Spire"),
	},
	{
		Name = "throw-on-spire",
		Task = "Your goal: throw a cube so that it comes to rest on top of the Spire, as soon as you can,"
			.. " without ever standing on a mesa before. It must then lie still for three seconds.",
		Unit = "s",
		LowerIsBetter = true,
		Score = scoring.throwOn("Spire"),
	},
	{
		Name = "tallest-tower",
		Task = `Your goal: build the tallest tower that you can. {TOWER}`,
		Unit = "cubes",
		Score = scoring.tallestTower,
	},
}

return goals

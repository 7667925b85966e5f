--!strict
-- Each goal scores one moment of a recording. A session's score is its best moment.

local function ballsOnPad(moment: Moment): number?
	local count = 0
	for _, thing in moment.Standing do
		for _, below in thing.On do
			if thing.Tags.Ball and below.Name == "Pad" then
				count += 1
			end
		end
	end
	return count
end

local goals: { Goal } = {
	{
		Name = "balls-on-pad",
		Task = "Get as many balls as you can to lie on the Pad at one time.",
		Unit = "balls",
		Score = ballsOnPad,
	},
}

return goals

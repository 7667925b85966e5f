--!strict
-- Things that give off new cubes.

local carrying = require("./carrying")
local things = require("./things")

export type Rule = { leastSpeed: number, energyPerCube: number, mostCubes: number }

local COOLDOWN_SECONDS = 0.35
local SETTLING_SECONDS = 1
local ROOM_FOR_PLAYERS = 64

local splitting = {}

function splitting.burst(source: Part, wanted: number)
	local count = math.min(wanted, workspace.MaxParts - workspace:GetPartCount() - ROOM_FOR_PLAYERS)
	for index = 1, count do
		local angle = 2 * math.pi * index / count
		local outward = Vector3.new(math.cos(angle), 0, math.sin(angle))
		local radius, height = 1.1 + 0.35 * ((index - 1) % 3), 0.9 + 0.15 * ((index - 1) % 2)
		local cube = things.cube("ImpactBlock", source.Position + outward * radius + Vector3.yAxis * height)
		cube.AssemblyLinearVelocity = outward * (2.5 + 0.2 * index) + Vector3.yAxis * (4.5 + 0.25 * index)
		cube.AssemblyAngularVelocity = Vector3.yAxis * (6 + index)
	end
end

function splitting.onImpact(source: Part, rule: Rule)
	local readyAt = SETTLING_SECONDS
	source.Touched:Connect(function(_: Part, speed: number)
		if speed < rule.leastSpeed or time() < readyAt or carrying.isBeingHandled(source) then
			return
		end
		readyAt = time() + COOLDOWN_SECONDS
		local energy = source.Mass * speed * speed / 2
		splitting.burst(source, math.min(energy // rule.energyPerCube, rule.mostCubes))
	end)
end

return splitting

--!strict
-- Replaces whatever in the standard library varies between runs, reaches outside, or can run for
-- long without passing the time check.

local WITHHELD = { "debug", "gcinfo", "collectgarbage", "getfenv", "setfenv", "loadstring", "newproxy" }
local LONGEST_MOVE = 2 ^ 20
local MOST_SEARCH_STEPS = 2 ^ 24

local function contain(host: any, globals: any)
	local pcall, resume, setmetatable = pcall, coroutine.resume, setmetatable :: any
	for _, name in WITHHELD do
		globals[name] = nil
	end
	function globals.print() end

	-- When memory runs out depends on the collector, so no script may see it and go on.
	local function unlessExhausted(thread: thread?, ok: boolean, ...: any): (boolean, ...any)
		if not ok and host.isExhaustion((...)) then
			host.fail((...), thread)
		end
		return ok, ...
	end
	local function handled(handler: any, ok: boolean, ...: any): (boolean, ...any)
		if ok then
			return true, ...
		end
		return false, (handler((...)))
	end
	local function rethrown(ok: boolean, ...: any): ...any
		if not ok then
			error((...), 0)
		end
		return ...
	end
	function globals.pcall(...: any): (boolean, ...any)
		return unlessExhausted(nil, (pcall :: any)(...))
	end
	function globals.xpcall(body: any, handler: any, ...: any): (boolean, ...any)
		return handled(handler, unlessExhausted(nil, pcall(body, ...)))
	end
	function globals.coroutine.resume(thread: thread, ...: any): (boolean, ...any)
		return unlessExhausted(thread, resume(thread, ...))
	end
	function globals.coroutine.wrap(body: any): any
		local thread = coroutine.create(body)
		return function(...: any): ...any
			return rethrown(unlessExhausted(thread, resume(thread, ...)))
		end
	end

	function globals.setmetatable(value: any, meta: any): any
		if type(meta) == "table" and rawget(meta, "__mode") ~= nil then
			error("weak tables depend on the collector, so a world may not have them")
		end
		return setmetatable(value, meta)
	end
end

local function boundLibraries(globals: any)
	local move, sort = table.move, table.sort
	function globals.table.move(from: any, first: number, last: number, ...: any): any
		-- NaN and numbers past 32 bits would wrap around inside.
		local isShort = math.abs(last - first) < LONGEST_MOVE
		if not isShort then
			error(`table.move takes at most {LONGEST_MOVE} items`)
		end
		return (move :: any)(from, first, last, ...)
	end

	local function less(a: any, b: any): boolean
		return a < b
	end
	function globals.table.sort(items: any, precedes: any)
		sort(items, precedes or less)
	end
	globals.table.foreach, globals.table.foreachi = nil, nil

	for _, name in { "find", "match", "gmatch", "gsub", "split" } do
		local search = globals.string[name]
		globals.string[name] = function(text: any, pattern: any, ...: any): ...any
			if type(text) == "string" and type(pattern) == "string" and #text * #pattern > MOST_SEARCH_STEPS then
				error(`string.{name}: the lengths of text and pattern, multiplied, may be at most 2^24`)
			end
			return search(text, pattern, ...)
		end
	end
end

local function hideAddresses(globals: any)
	local tostring, format, getmetatable = tostring, string.format, getmetatable
	local function shown(value: any): any
		local kind = type(value)
		if kind == "table" then
			local meta = getmetatable(value)
			return if type(meta) == "table" and rawget(meta, "__tostring") then value else kind
		end
		return if kind == "function" or kind == "thread" then kind else value
	end
	function globals.tostring(value: any): string
		return tostring(shown(value))
	end

	-- An interpolated string calls this too.
	function globals.string.format(pattern: string, ...: any): string
		local values = table.pack(...)
		for index = 1, values.n do
			values[index] = shown(values[index])
		end
		return (format :: any)(pattern, table.unpack(values, 1, values.n))
	end
end

local function seedRandomness(host: any, globals: any)
	local function between(draw: () -> number, low: number, high: number): number
		if low > high then
			error("the interval is empty")
		end
		return math.floor(low) + math.floor(draw() * (math.floor(high) - math.floor(low) + 1))
	end

	local function newRandom(seed: number?): any
		local draw = host.generator(seed)
		local random = {}
		function random.NextNumber(_: any, low: number?, high: number?): number
			return (low or 0) + draw() * ((high or 1) - (low or 0))
		end
		function random.NextInteger(_: any, low: number, high: number): number
			return between(draw, low, high)
		end
		function random.Shuffle(_: any, items: { any })
			for index = #items, 2, -1 do
				local other = between(draw, 1, index)
				items[index], items[other] = items[other], items[index]
			end
		end
		return table.freeze(random)
	end
	globals.Random = { new = newRandom }

	local draw = host.generator()
	function globals.math.random(low: number?, high: number?): number
		if low == nil then
			return draw()
		end
		return if high == nil then between(draw, 1, low) else between(draw, low, high)
	end
	function globals.math.randomseed(seed: number)
		draw = host.generator(seed)
	end
end

local function requireFromFolder(host: any, globals: any)
	local values: { [string]: any } = {}
	local isLoaded: { [string]: boolean } = {}
	function globals.require(path: string): any
		local name = string.gsub(string.gsub(path, "^%./", ""), "%.luau$", "") .. ".luau"
		if isLoaded[name] == nil then
			local body = host.load(name)
			isLoaded[name] = false
			values[name], isLoaded[name] = body(), true
		elseif not isLoaded[name] then
			error(`{name} is required while it is still loading`)
		end
		return values[name]
	end
end

return function(host: any, globals: any)
	contain(host, globals)
	boundLibraries(globals)
	hideAddresses(globals)
	seedRandomness(host, globals)
	requireFromFolder(host, globals)
end

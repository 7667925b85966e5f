--!strict
-- Walks every table in the order of its keys, which is the same in every process.

local KINDS: { [string]: number } = { number = 1, string = 2, boolean = 3, vector = 4, userdata = 5 }

return function(host: any, globals: any)
	local rawnext, getmetatable = next, getmetatable

	local function kindOf(key: any): number
		return KINDS[type(key)]
			or error(`a table whose keys are {type(key)}s has no fixed order; keep those in a list`)
	end

	local function precedes(a: any, b: any): boolean
		local kind = type(a)
		if kind ~= type(b) then
			return kindOf(a) < kindOf(b)
		elseif kind == "boolean" then
			return b and not a
		elseif kind == "vector" then
			local apart: vector = b - a
			return (if apart.x ~= 0 then apart.x elseif apart.y ~= 0 then apart.y else apart.z) > 0
		elseif kind == "userdata" then
			return host.rank(a) < host.rank(b)
		end
		return a < b
	end

	local function isList(items: any): boolean
		local expected = 1
		for key in rawnext, items do
			if key ~= expected then
				return false
			end
			expected += 1
		end
		return true
	end

	local function nextInList(items: any, index: number): (number?, any)
		for at = index + 1, rawlen(items) do
			local value = rawget(items, at)
			if value ~= nil then
				return at, value
			end
		end
		return nil
	end

	local function orderedPairs(items: any): (any, any, any)
		if isList(items) then
			return nextInList, items, 0
		end
		local keys, at = {}, 0
		for key in rawnext, items do
			kindOf(key)
			table.insert(keys, key)
		end
		table.sort(keys, precedes)
		return function(): (any, any)
			while at < #keys do
				at += 1
				local value = rawget(items, keys[at])
				if value ~= nil then
					return keys[at], value
				end
			end
			return nil
		end,
			items,
			nil
	end

	globals.pairs = orderedPairs

	function globals.next(items: any, after: any): (any, any)
		local least = nil
		for key in rawnext, items do
			kindOf(key)
			if (after == nil or precedes(after, key)) and (least == nil or precedes(key, least)) then
				least = key
			end
		end
		return least, if least == nil then nil else rawget(items, least)
	end

	function globals.__ordered(items: any, ...: any): ...any
		if type(items) ~= "table" then
			return items, ...
		end
		local meta = getmetatable(items)
		if type(meta) == "table" and (rawget(meta, "__iter") or rawget(meta, "__call")) then
			return items, ...
		end
		return orderedPairs(items)
	end
end

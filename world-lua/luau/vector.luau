--!strict
-- Vector3 and Color3 on Luau's own vectors. Gives the metatable of all vectors.

return function(_: any, globals: any): any
	local function new(x: number?, y: number?, z: number?): vector
		return vector.create(x or 0, y or 0, z or 0)
	end
	globals.Vector3 = {
		new = new,
		zero = vector.zero,
		one = vector.one,
		xAxis = new(1, 0, 0),
		yAxis = new(0, 1, 0),
		zAxis = new(0, 0, 1),
	}
	globals.Color3 = {
		new = new,
		fromRGB = function(red: number, green: number, blue: number): vector
			return new(red / 255, green / 255, blue / 255)
		end,
	}

	local properties: { [string]: (vector) -> any } = { Magnitude = vector.magnitude, Unit = vector.normalize }
	local methods: { [string]: any } = { Dot = vector.dot, Cross = vector.cross }
	function methods.Lerp(from: any, to: any, share: number): vector
		return from + (to - from) * share
	end

	local component = (getmetatable(vector.zero :: any) :: any).__index
	return table.freeze({
		__index = function(value: vector, key: string): any
			local property = properties[key]
			return if property then property(value) else methods[key] or component(value, key)
		end,
		__metatable = "Vector3",
	})
end

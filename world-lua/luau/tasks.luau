--!strict
-- Threads, timers and signals, all on world time. Leaves them in `host.tasks`.

local TICKS_PER_SECOND = 60

type Timer = { due: number, thread: thread, arguments: { n: number, [number]: any } }

return function(host: any, globals: any)
	local resume = coroutine.resume
	-- The last is the next that is due.
	local timers: { Timer } = {}
	local idleRunner: thread? = nil

	local function proceed(thread: thread, ...: any)
		local ok, problem = resume(thread, ...)
		if not ok then
			host.fail(problem, thread)
		end
	end

	local function runOne(body: any, ...: any)
		body(...)
		idleRunner = coroutine.running()
	end

	local function runner(...: any)
		runOne(...)
		while true do
			runOne(coroutine.yield())
		end
	end

	-- Each handler may wait, so each needs a thread. One that did not wait is used again.
	local function run(body: any, ...: any)
		local thread = idleRunner or coroutine.create(runner)
		idleRunner = nil
		proceed(thread, body, ...)
	end

	local function threadOf(body: any): thread
		return if type(body) == "thread" then body else coroutine.create(body)
	end

	local function delay(seconds: number?, body: any, ...: any): thread
		local ticks = math.ceil((seconds or 0) * TICKS_PER_SECOND - 1e-6)
		local due: number = host.now() + (if ticks > 1 then ticks else 1)
		local timer: Timer = { due = due, thread = threadOf(body), arguments = table.pack(...) :: any }
		local low, high = 1, #timers + 1
		while low < high do
			local middle = (low + high) // 2
			if timers[middle].due > timer.due then
				low = middle + 1
			else
				high = middle
			end
		end
		table.insert(timers, low, timer)
		return timer.thread
	end

	function globals.time(): number
		return host.now() / TICKS_PER_SECOND
	end

	globals.task = { delay = delay }
	function globals.task.spawn(body: any, ...: any): thread
		local thread = threadOf(body)
		proceed(thread, ...)
		return thread
	end
	function globals.task.wait(seconds: number?): number
		local from = host.now()
		delay(seconds, coroutine.running())
		coroutine.yield()
		return (host.now() - from) / TICKS_PER_SECOND
	end
	function globals.task.cancel(thread: thread)
		coroutine.close(thread)
		if thread == idleRunner then
			idleRunner = nil
		end
	end

	local function wake(thread: thread, ...: any)
		if coroutine.status(thread) == "suspended" then
			proceed(thread, ...)
		end
	end

	-- Gives the signal, the function that fires it, and one that says whether anything listens.
	local function newSignal(): (any, (...any) -> (), () -> boolean)
		-- Replaced and never changed, so that a handler may connect and disconnect.
		local listeners: { any } = {}
		local signal = {}
		function signal.Connect(_: any, handler: any): any
			if type(handler) ~= "function" then
				error("Connect takes a function, as in signal:Connect(function() end)")
			end
			local connection = { Connected = true }
			local listener = { handler = handler, connection = connection }
			function connection.Disconnect()
				local index = table.find(listeners, listener)
				if index then
					connection.Connected, listeners = false, table.clone(listeners)
					table.remove(listeners, index)
				end
			end
			listeners = table.clone(listeners)
			table.insert(listeners, listener)
			return connection
		end
		function signal.Once(_: any, handler: any): any
			local connection: any
			connection = signal.Connect(nil, function(...: any)
				connection.Disconnect()
				handler(...)
			end)
			return connection
		end
		function signal.Wait(): ...any
			local thread = coroutine.running()
			signal.Once(nil, function(...: any)
				wake(thread, ...)
			end)
			return coroutine.yield()
		end
		local function fire(...: any)
			for _, listener in listeners do
				if listener.connection.Connected then
					run(listener.handler, ...)
				end
			end
		end
		return table.freeze(signal), fire, function(): boolean
			return #listeners > 0
		end
	end

	local heartbeat, beat, isBeating = newSignal()
	globals.RunService = { Heartbeat = heartbeat }

	host.tasks = { run = run, newSignal = newSignal }
	function host.tasks.tick(now: number)
		while #timers > 0 and timers[#timers].due <= now do
			local timer = table.remove(timers) :: Timer
			wake(timer.thread, table.unpack(timer.arguments, 1, timer.arguments.n))
		end
		beat(1 / TICKS_PER_SECOND)
	end
	-- Until then a tick need not enter Luau at all.
	function host.tasks.nextDue(): number
		return if isBeating() then 0 elseif #timers > 0 then timers[#timers].due else math.huge
	end
end

---@meta
--- The contracts between the generator's parts and the templates. This file holds types alone.

--- Settings as a table. Decimal values are integers, and all others strings.
---@alias Settings table<string, any>

--- One value on each axis that applies.
---@alias Variant Settings

--- Templates ask gen/cards.lua about the members that may be missing or 0.
---@class Target
---@field name string the device's model
---@field capability integer 90 for sm_90; 0 for `host`
---@field sm_count integer
---@field sm_threads integer?
---@field sm_shared_bytes integer?
---@field sm_mhz integer?
---@field narrow boolean? whether its 64-bit pipe is narrow, by its ratio of FP32 to FP64
---@field clmad_rate number? measured, on an SM in a clock
---@field max_shared_bytes integer
---@field clmad_obstacle string? nil if clmad is usable, else what it would need

---@class Job
---@field name string the template's path
---@field template Template
---@field problem Settings the problem, and the facts that the runtime derived from it
---@field problem_text string the problem alone
---@field shape Settings guides defaults and predictions; it must never change the source
---@field field Field? if the problem has one
---@field target Target

---@alias AxisValue string|integer

--- A dimension of the search. Axes are chosen in the order that the template lists them.
---@class Axis
---@field name string
---@field about string one line for users
--- The values, which may depend on the axes before. With none, the axis does not apply.
---@field values AxisValue[]|fun(job: Job, chosen: Variant): AxisValue[]
--- Whether a value works although `values` leaves it out. It can be pinned, but is not searched.
---@field accepts? fun(job: Job, chosen: Variant, value: AxisValue): boolean
---@field others? string describes such values for a message, as in "any even number"
--- What an untuned machine gets. Without one, the cost model chooses.
---@field default? AxisValue|fun(job: Job, chosen: Variant): AxisValue?
---@field plain? AxisValue the simplest value; the default, or else the first, if not given
---@field group? string the local search changes the axes of one group together
---@field launch? boolean only the runtime reads it
--- Why a value cannot run on the target, if it cannot.
---@field obstacle? fun(job: Job, value: AxisValue): string?

--- A kernel: `DEVICE void name(const Arguments *)` in the kernel text.
---@class Entry
---@field name string
---@field arguments string the name of its struct
---@field block integer threads
---@field shared_bytes? integer
---@field min_blocks? integer how many blocks must fit on an SM, which caps the registers

--- What one execution at the job's shape does in all, for the cost model.
---@class Work
---@field calls table<string, number> how often each field function runs
---@field chained? number the share of those calls that have the last one's second factor
---@field interference? number between the pipes, where it is not the usual: see gen/cost.lua
---@field bytes number read from and written to device memory
---@field logic? number other instructions on the logic pipe
---@field seconds? number fixed costs, such as launches and round trips

---@class Template
--- The kernel text's path, such as "templates/elementwise/dot.cu". Without one, `code` is the text.
---@field kernel? string|fun(job: Job, variant: Variant): string
---@field is_users? boolean the kernel text is a user's
---@field axes (Axis|Axis[])[]
---@field forbid? fun(job: Job, variant: Variant): string? why a combination makes no sense
--- Become `#define`s ahead of the kernel text. Booleans become 1 and 0.
---@field constants fun(job: Job, variant: Variant): table<string, integer|boolean|string>
--- Generated functions that the kernel text calls. They may call field functions.
---@field code? fun(job: Job, variant: Variant): string
---@field entries fun(job: Job, variant: Variant): Entry[]
---@field work fun(job: Job, variant: Variant): Work

--- The instructions of one call of a field function, as the pipes see them.
---@class Counts
---@field clmad number
---@field logic number 32-bit logic and shift instructions, three inputs to a LOP3
---@field imad number 32-bit integer multiplies
---@field short_imad? number those of them whose result fits 32 bits
---@field shuffle? number

// The answers of `POST /api/<operation>`. Only the type checker reads this file.

/**
 * @typedef {{ kind: string, state: string, agent: string | null }} Breakpoint
 * @typedef {{ start: number, end: number, frames: number, cut_short: boolean }} Recording
 * @typedef {object} Status
 * @property {string} run Changes when the game restarts, or forgets its agents.
 * @property {Recording | null} recording If it is one, the rest is of its end.
 * @property {boolean} paused
 * @property {number} frame
 * @property {number} time Seconds of game time, as are all times.
 * @property {{ kind: string, brain: string }[]} kinds
 * @property {Breakpoint[]} breakpoints
 * @property {{ agent: string, kind: string, state: string, time: number } | null} hit What paused the game.
 */

/**
 * @typedef {object} Agent
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {string[]} leaves
 * @property {number | null} tier
 * @property {boolean} finished
 * @property {boolean} suspended
 * @property {boolean} flip_flopping
 * @property {number | null} despawned When, if it has.
 *
 * @typedef {{ kind: string, agents: number, states: { state: string, agents: number }[] }} Count
 * @typedef {{ total: number, matched: number, offset: number, agents: Agent[], counts: Count[] }} List
 */

/**
 * @typedef {{ brain: string, file: string, signals: string | null, root: State }} Chart
 *
 * @typedef {object} State
 * @property {string} id Its name, after those of its hosts. A root's is empty or ends in `/`.
 * @property {string} name
 * @property {string} doc
 * @property {string} file
 * @property {number} line
 * @property {"plain" | "composite" | "parallel" | "final" | "sequence" | "embed"} kind
 * @property {boolean} committed
 * @property {Declaration[]} arguments
 * @property {Declaration[]} lets
 * @property {string | null} cooldown
 * @property {Routine[]} routines
 * @property {{ label: string } | null} gate
 * @property {{ target: string, condition: string | null }[]} initial
 * @property {string | null} enter
 * @property {string | null} exit
 * @property {string | null} tick
 * @property {Rule[]} rules
 * @property {Step[]} steps
 * @property {State[]} children
 *
 * @typedef {{ name: string, type: string, mutable: boolean, value: string | null }} Declaration
 * @typedef {{ label: string, doc: string, file: string, steps: Step[] }} Routine
 *
 * @typedef {object} Rule
 * @property {string} id
 * @property {string} label
 * @property {string} doc
 * @property {number} line
 * @property {"on" | "when" | "after" | "done" | "failed" | "best"} trigger
 * @property {string | null} target
 * @property {string | null} target_label
 * @property {{ label: string, target: string, target_label: string | null }[]} arms
 * @property {"shallow" | "deep" | null} history
 * @property {string | null} effect
 *
 * @typedef {object} Step
 * @property {string | null} id An arm, an `else` and the heading of a branch have none.
 * @property {string} label
 * @property {number | null} line
 * @property {number} depth
 * @property {string | null} target
 */

/**
 * @typedef {object} Condition
 * @property {string} label
 * @property {boolean | null} value
 * @property {number | null} time
 * @property {{ text: string, value: boolean | null }[]} operands Both are without any `!`.
 *
 * @typedef {object} Transition
 * @property {number} number
 * @property {number} time
 * @property {string | null} from
 * @property {string} to
 * @property {string} cause
 * @property {string | null} rule
 * @property {string} file
 * @property {number | null} line
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} type
 * @property {string} doc
 * @property {string} value
 * @property {string | null} [default]
 * @property {boolean | null} [changed] Whether a param differs from its default.
 * @property {boolean} [unsaved]
 * @property {string | null} [saved] What it was before its unsaved edit.
 * @property {Field[]} [parts] Those of a struct of params.
 *
 * @typedef {{ editable: boolean, fields: Field[] }} Fields
 * @typedef {{ state: string | null, time_left: number | null }} Cooling
 *
 * @typedef {object} Variable
 * @property {string} state
 * @property {string} id
 * @property {string} name
 * @property {string} type
 * @property {string} value
 * @property {boolean} mutable
 *
 * @typedef {object} Stop A step that a sequence is at, or inside.
 * @property {string} step
 * @property {string} label
 * @property {number | null} since
 * @property {number | null} time_left
 *
 * @typedef {Stop & Branch} Running
 * @typedef {object} Branch
 * @property {string} state
 * @property {(Stop & { branch: number | null })[]} within Outermost first.
 * @property {string | null} command
 * @property {Condition | null} condition
 *
 * @typedef {object} Detail
 * @property {Agent} agent
 * @property {number} time
 * @property {{ id: string, age: number, age_is_exact: boolean }[]} states
 * @property {{ state: string, gate: Condition }[]} suspended_by
 * @property {Running[]} running
 * @property {Variable[]} variables
 * @property {Cooling[]} cooling
 * @property {{ time: number, signal: string }[]} unhandled
 * @property {{ states: string[], transitions: number, within: number } | null} flip_flop
 * @property {Fields | null} blackboard
 * @property {Fields | null} params
 * @property {{ name: string, value: string }[]} details
 * @property {number} details_time
 * @property {boolean} has_own_params
 * @property {boolean} takes_signals
 */

/**
 * @typedef {object} Outcome What a rule's last evaluation gave.
 * @property {string} id
 * @property {string} verdict
 * @property {number | null} time
 * @property {number | null} time_left
 * @property {string | null} passed_over_for
 * @property {Cooling | null} cooling
 * @property {Arm[]} arms
 * @property {Condition | null} condition
 *
 * @typedef {{ verdict: string, weight: number | null, cooling: Cooling | null, condition: Condition | null }} Arm
 * @typedef {{ id: string, gate: Condition | null, suspended: boolean, rules: Outcome[] }} ActiveState
 * @typedef {{ state: string, target: string, condition: Condition }} Initial
 *
 * @typedef {object} Why
 * @property {number} time
 * @property {string[]} summary
 * @property {ActiveState[]} states
 * @property {Initial[]} initials
 * @property {{ step: string, time: number, arms: Arm[] }[]} choices
 * @property {Cooling[]} cooling
 * @property {Transition | null} transition
 * @property {Field[] | null} blackboard
 *
 * @typedef {{ state: string, leaf: boolean, from: number, to: number | null }} Span
 * @typedef {{ time: number, kind: string, value: string, state: string | null }} Activity
 * @typedef {{ time: number, state: string | null, name: string, value: string }} ValueChange
 *
 * @typedef {object} Timeline
 * @property {number} time For an agent that has despawned, that of the despawn.
 * @property {number} watched_since
 * @property {Transition[]} transitions
 * @property {Span[]} spans
 * @property {Span[]} suspensions
 * @property {Activity[]} activity
 * @property {ValueChange[]} changes
 */

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Bounds
 * @typedef {{ x: number, y: number, role: string, agent: string | null, label: string | null } & (
 *   | { shape: "rect", width: number, height: number }
 *   | { shape: "circle", radius: number }
 *   | { shape: "line", x2: number, y2: number }
 * )} Shape
 * @typedef {{ bounds: Bounds | null, truncated: boolean, shapes: Shape[] }} Scene
 */

/**
 * @typedef {{ changed: boolean, unhandled: boolean }} Report
 * @typedef {{ name: string, before: string, after: string }} Edit
 * @typedef {{ kind: string, file: string | null, params: Fields }} KindParams
 * @typedef {{ name: string | null, text: string | null }} SignalSample
 * @typedef {{
 *   status: Status, set_paused: Status, step: Status, set_breakpoint: Status,
 *   list_agents: List, get_chart: Chart, get_agent: Detail, explain: Why,
 *   get_timeline: Timeline, get_scene: Scene, force_state: Report, send_signal: Report,
 *   set_param: Edit, set_blackboard: Edit, set_variable: Edit,
 *   get_params: KindParams, revert_params: KindParams,
 *   save_params: { file: string | null, written: string[], toml: string | null },
 *   list_signals: { signals: SignalSample[] },
 *   export_mermaid: { brain: string, mermaid: string },
 * }} Answers
 */

export {};

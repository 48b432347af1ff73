// A headless app. It loads a number, counts it down on a timer, and unsubscribes at zero.
// In this schedule 0 is the app, 1 the manager, 2 the loading task and 3 the timer, whose third
// tick comes too late.
// run: fst (Platform.run_program countdown [1; 2; 0; 1; 3; 1; 0; 3; 1; 1; 0; 3; 1; 1; 3; 1; 0]) gives { left = 0; ticks = 2 }
module Countdown
open Platform

type msg = | Loaded of nat | Second
type model = { left : nat; ticks : nat }

let load : Cmd.task msg = Cmd.OnError (Cmd.Fail "offline") (Cmd.Succeed (Loaded 2))

let update (message:msg) (m:model) : model * Cmd.t msg =
  match message with
  | Loaded n -> { m with left = n }, Cmd.none
  | Second -> { left = max 0 (m.left - 1); ticks = m.ticks + 1 }, Cmd.none

let subscriptions (m:model) : Sub.t msg = if m.left > 0 then Sub.every 1000 Second else Sub.none

let countdown : program model msg = {
  init = ({ left = 0; ticks = 0 }, Cmd.attempt load);
  update = update;
  subscriptions = subscriptions
}

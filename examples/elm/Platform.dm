// Runs a headless app under a schedule.
module Platform
open Process
open Router

type program (model:Type) (msg:eqtype) = {
  init : model * Cmd.t msg;
  update : msg -> model -> model * Cmd.t msg;
  subscriptions : model -> Sub.t msg
}

// What the app's and the manager's loops carry from one message to the next.
type state (model:Type) (msg:eqtype) = { model : model; effects : Manager.state msg }

// The fold of `update` over the messages in some mail.
let rec replay (#model:Type) (#msg:eqtype) (main:program model msg) (m:model)
  (letters:list (mail msg)) : model =
  match letters with
  | [] -> m
  | Message message :: rest -> replay main (fst (main.update message m)) rest
  | _ :: rest -> replay main m rest

let rec replay_append (#model:Type) (#msg:eqtype) (main:program model msg) (m:model)
  (front back:list (mail msg))
  : Lemma (replay main m (front @ back) == replay main (replay main m front) back)
    [SMTPat (replay main m (front @ back))] =
  match front with
  | [] -> ()
  | letter :: rest -> replay_append main (replay main m [letter]) rest back

// The model is the fold of `update` over the messages delivered, and the timers match the
// subscriptions.
let sound (#model:Type) (#msg:eqtype) (main:program model msg) (s:state model msg) (k:kernel msg)
  : prop =
  s.model == replay main (fst main.init) (mailbox k app).received /\ Manager.in_step s.effects k

let dispatch (#model:Type) (#msg:eqtype) (main:program model msg) (m:model) (cmd:Cmd.t msg)
  : KERNEL msg unit =
  KERNEL?.send manager (Effects (Bag.gather cmd) (Bag.gather (main.subscriptions m)))

// One step of one process.
let work (#model:Type) (#msg:eqtype) (main:program model msg) (self:pid) (c:code msg)
  (s:state model msg) : KERNEL msg (state model msg)
  (requires fun k -> sound main s k /\ Map.sel k.code self = c)
  (ensures fun k0 (s', k1) -> sound main s' k1 /\ onward k0 k1 /\ k1.trace = k0.trace) =
  match c with
  | App ->
    (match KERNEL?.receive app with
     | Some (Message message) ->
       let m, cmd = main.update message s.model in
       dispatch main m cmd;
       { s with model = m }
     | _ -> s)
  | Manager ->
    (match KERNEL?.receive manager with
     | Some (Effects tasks subs) -> { s with effects = Manager.on_effects tasks subs s.effects }
     | Some (Tick i) -> Manager.on_tick i s.effects.subs; s
     | _ -> s)
  | Timer i -> ROUTER?.send_to_self i; s
  | Attempt job ->
    (match Task.attempt job with | Inr message -> ROUTER?.send_to_app message | Inl _ -> ());
    KERNEL?.kill self;
    s

// A process that is dead in the first kernel has taken no step by the second.
let dead_stay_still (#msg:eqtype) (k0 k1:kernel msg) : prop =
  forall (p:pid). Set.mem p k0.killed ==> List.count p k1.trace = List.count p k0.trace

// From any sound state, for any number of steps: it stays sound, no id is reused, and a killed
// process takes no step.
let rec loop (#model:Type) (#msg:eqtype) (main:program model msg) (steps:nat) (s:state model msg)
  : KERNEL msg (state model msg)
  (requires fun k -> sound main s k)
  (ensures fun k0 (s', k1) -> sound main s' k1 /\ onward k0 k1 /\ dead_stay_still k0 k1) =
  if steps = 0 then s
  else
    loop main (steps - 1) (match KERNEL?.wake () with | Some (p, c) -> work main p c s | None -> s)

let boot (#msg:eqtype) (schedule:list pid) : kernel msg = {
  next = 2;
  code = Map.upd (Map.const App) manager Manager;
  boxes = Map.const Mailbox.empty;
  killed = Set.empty;
  trace = [];
  oracle = schedule
}

// The last model is the fold of `update` over the messages delivered, and those are the first that
// were sent.
let run_program (#model:Type) (#msg:eqtype) (main:program model msg) (schedule:list pid)
  : Pure (model * Mailbox.t (mail msg))
  (ensures fun (m, inbox) ->
    m == replay main (fst main.init) inbox.received
    /\ inbox.sent = inbox.received @ inbox.waiting) =
  let m, cmd = main.init in
  let start = { model = m; effects = { Manager.subs = []; Manager.timers = Map.const None } } in
  let last, k =
    reify (dispatch main m cmd; loop main (List.length schedule) start) (boot schedule)
  in
  last.model, mailbox k app

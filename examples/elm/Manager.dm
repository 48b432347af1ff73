// The effect manager: a process for each command, and a timer for each subscribed interval.
module Manager
open Process
open Router

type timers = Map.t Sub.interval (option pid)
type state (msg:eqtype) = { subs : list (Sub.interval * msg); timers : timers }

let rec subscribed (#msg:eqtype) (subs:list (Sub.interval * msg)) (i:Sub.interval) : bool =
  match subs with | [] -> false | (j, _) :: rest -> i = j || subscribed rest i

let timed (table:timers) (i:Sub.interval) : bool = Some? (Map.sel table i)

// The table lists the live timers and no others. No id is dead before it is given out.
let tracked (#msg:eqtype) (table:timers) (k:kernel msg) : prop =
  (forall (i:Sub.interval).
     match Map.sel table i with | Some p -> alive k p /\ Map.sel k.code p = Timer i | None -> True)
  /\ (forall (p:pid).
        match Map.sel k.code p with | Timer i -> alive k p ==> Map.sel table i = Some p | _ -> True)
  /\ (forall (p:pid). Set.mem p k.killed ==> p < k.next)

// The manager's invariant: an interval has a live timer exactly when it is subscribed.
let in_step (#msg:eqtype) (s:state msg) (k:kernel msg) : prop =
  tracked s.timers k /\ (forall (i:Sub.interval). timed s.timers i = subscribed s.subs i)

let rec stop_timers (#msg:eqtype) (old wanted:list (Sub.interval * msg)) (table:timers)
  : KERNEL msg timers
  (requires fun k -> tracked table k)
  (ensures fun k0 (table', k1) ->
    modest k0 k1
    /\ tracked table' k1
    /\ (forall (i:Sub.interval).
          timed table' i = (timed table i && (subscribed wanted i || not (subscribed old i))))) =
  match old with
  | [] -> table
  | (i, _) :: rest ->
    match Map.sel table i with
    | Some timer when not (subscribed wanted i) ->
      KERNEL?.kill timer;
      stop_timers rest wanted (Map.upd table i None)
    | _ -> stop_timers rest wanted table

let rec start_timers (#msg:eqtype) (wanted:list (Sub.interval * msg)) (table:timers)
  : KERNEL msg timers
  (requires fun k -> tracked table k)
  (ensures fun k0 (table', k1) ->
    modest k0 k1
    /\ tracked table' k1
    /\ (forall (i:Sub.interval). timed table' i = (timed table i || subscribed wanted i))) =
  match wanted with
  | [] -> table
  | (i, _) :: rest ->
    start_timers rest
      (if timed table i then table else Map.upd table i (Some (KERNEL?.spawn (Timer i))))

// Each command gets a process of its own.
let rec start_tasks (#msg:eqtype) (tasks:list (Cmd.task msg)) : KERNEL msg unit
  (ensures fun k0 (_, k1) ->
    modest k0 k1
    /\ k1.next = k0.next + List.length tasks
    /\ (forall (table:timers). tracked table k0 ==> tracked table k1)) =
  match tasks with
  | [] -> ()
  | job :: rest -> let _ = KERNEL?.spawn (Attempt job) in start_tasks rest

let on_effects (#msg:eqtype) (tasks:list (Cmd.task msg)) (subs:list (Sub.interval * msg))
  (s:state msg) : KERNEL msg (state msg)
  (requires fun k -> in_step s k)
  (ensures fun k0 (s', k1) -> modest k0 k1 /\ s'.subs = subs /\ in_step s' k1) =
  start_tasks tasks;
  { subs = subs; timers = start_timers subs (stop_timers s.subs subs s.timers) }

// A tick for an interval that is no longer subscribed never reaches the app.
let rec on_tick (#msg:eqtype) (i:Sub.interval) (subs:list (Sub.interval * msg)) : ROUTER msg unit
  (ensures fun _ (_, to_app, to_self) -> to_self = [] /\ Cons? to_app = subscribed subs i) =
  match subs with
  | [] -> ()
  | (j, m) :: rest -> (if i = j then ROUTER?.send_to_app m); on_tick i rest

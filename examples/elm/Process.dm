// The kernel: processes with mailboxes, and an oracle that says which of them runs.
module Process

type pid = int
let app : pid = 0
let manager : pid = 1

type mail (msg:eqtype) =
  | Message of msg
  | Effects : tasks:list (Cmd.task msg) -> subs:list (Sub.interval * msg) -> mail msg
  | Tick of Sub.interval

// What a process does when it runs. `Platform.work` is the interpreter.
type code (msg:eqtype) = | App | Manager | Timer of Sub.interval | Attempt of Cmd.task msg

type kernel (msg:eqtype) = {
  next : pid;
  code : Map.t pid (code msg);
  boxes : Map.t pid (Mailbox.t (mail msg));
  killed : Set.t pid;
  // Who has taken a step, the latest first.
  trace : list pid;
  oracle : list pid
}

let alive (#msg:eqtype) (k:kernel msg) (p:pid) : bool = p < k.next && not (Set.mem p k.killed)
let mailbox (#msg:eqtype) (k:kernel msg) (p:pid) : Mailbox.t (mail msg) = Map.sel k.boxes p

let post (#msg:eqtype) (p:pid) (letters:list (mail msg)) (k:kernel msg) : kernel msg = {
  k with
  boxes = Map.upd k.boxes p (Mailbox.post letters (mailbox k p))
}

let proc (msg:eqtype) (a:Type) = kernel msg -> M (a * kernel msg)
let proc_return (msg:eqtype) (a:Type) (x:a) : proc msg a = fun k -> x, k
let proc_bind (msg:eqtype) (a b:Type) (m:proc msg a) (f:a -> proc msg b) : proc msg b =
  fun k -> let x, k' = m k in f x k'

let proc_spawn (msg:eqtype) (c:code msg) : proc msg pid =
  fun k -> k.next, { k with next = k.next + 1; code = Map.upd k.code k.next c }

let proc_send (msg:eqtype) (p:pid) (letter:mail msg) : proc msg unit =
  fun k -> (), post p [letter] k

let proc_receive (msg:eqtype) (self:pid) : proc msg (option (mail msg)) =
  fun k ->
    let letter, box = Mailbox.take (mailbox k self) in
    letter, { k with boxes = Map.upd k.boxes self box }

let proc_kill (msg:eqtype) (p:pid) : proc msg unit =
  fun k -> (), (if alive k p then { k with killed = Set.add p k.killed } else k)

// Asks the oracle for a process. If that one is alive, it is the next to take a step.
let proc_wake (msg:eqtype) (_:unit) : proc msg (option (pid * code msg)) =
  fun k ->
    match k.oracle with
    | [] -> None, k
    | p :: later ->
      if alive k p then Some (p, Map.sel k.code p), { k with oracle = later; trace = p :: k.trace }
      else None, { k with oracle = later }

new_effect {
  KERNEL (msg:eqtype) : a:Type -> Effect
  with repr = proc msg
     ; return = proc_return msg
     ; bind = proc_bind msg
     ; spawn = proc_spawn msg
     ; send = proc_send msg
     ; receive = proc_receive msg
     ; kill = proc_kill msg
     ; wake = proc_wake msg
}

// No id is given out twice, and the dead stay dead.
let onward (#msg:eqtype) (k0 k1:kernel msg) : bool =
  k0.next <= k1.next && Set.subset k0.killed k1.killed

// What holds of all work but the scheduler's and the app's: it wakes nobody, and takes none of the
// app's mail.
let modest (#msg:eqtype) (k0 k1:kernel msg) : bool =
  onward k0 k1 && k1.trace = k0.trace && (mailbox k1 app).received = (mailbox k0 app).received

// No process has started or ended.
let same_processes (#msg:eqtype) (k0 k1:kernel msg) : prop =
  k1.next = k0.next /\ k1.code == k0.code /\ k1.killed == k0.killed

// Commands: the tasks that an app asks for, as data. `Task.perform` runs them.
module Cmd

type task (msg:Type) =
  | Succeed of msg
  | Fail of string
  | Progress : report:msg -> next:task msg -> task msg
  | OnError : body:task msg -> fallback:task msg -> task msg

type t (msg:Type) = Bag.t (task msg)

let none (#msg:Type) : t msg = Bag.Batch []
let attempt (#msg:Type) (job:task msg) : t msg = Bag.One job
let batch (#msg:Type) (cmds:list (t msg)) : t msg = Bag.Batch cmds

let rec map_task (#a #b:Type) (f:a -> b) (job:task a) : task b =
  match job with
  | Succeed m -> Succeed (f m)
  | Fail why -> Fail why
  | Progress m next -> Progress (f m) (map_task f next)
  | OnError body fallback -> OnError (map_task f body) (map_task f fallback)

let map (#a #b:Type) (f:a -> b) (cmd:t a) : t b = Bag.map (map_task f) cmd

let rec map_task_fuses (#a #b #c:Type) (f:a -> b) (g:b -> c) (job:task a)
  : Lemma (map_task g (map_task f job) == map_task (fun m -> g (f m)) job) =
  match job with
  | Succeed _ | Fail _ -> ()
  | Progress _ next -> map_task_fuses f g next
  | OnError body fallback -> map_task_fuses f g body; map_task_fuses f g fallback

// Mapping twice is mapping once, by the composition.
let rec map_fuses (#a #b #c:Type) (f:a -> b) (g:b -> c) (cmd:t a)
  : Lemma (map g (map f cmd) == map (fun m -> g (f m)) cmd) =
  match cmd with | Bag.One job -> map_task_fuses f g job | Bag.Batch cmds -> batch_fuses f g cmds
and batch_fuses (#a #b #c:Type) (f:a -> b) (g:b -> c) (cmds:list (t a))
  : Lemma (map g (map f (batch cmds)) == map (fun m -> g (f m)) (batch cmds)) =
  match cmds with | [] -> () | cmd :: rest -> map_fuses f g cmd; batch_fuses f g rest

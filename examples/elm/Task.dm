// Tasks: kernel work that may fail.
module Task
open Process

let task (msg:eqtype) (a:Type) = kernel msg -> M (either string a * kernel msg)
let task_return (msg:eqtype) (a:Type) (x:a) : task msg a = fun k -> Inr x, k
let task_bind (msg:eqtype) (a b:Type) (m:task msg a) (f:a -> task msg b) : task msg b =
  fun k -> match m k with | Inl why, k' -> Inl why, k' | Inr x, k' -> f x k'
let task_fail (msg:eqtype) (#a:Type) (why:string) : task msg a = fun k -> Inl why, k
let task_on_error (msg:eqtype) (#a:Type) (body:unit -> task msg a) (handler:string -> task msg a)
  : task msg a =
  fun k -> match body () k with | Inl why, k' -> handler why k' | success -> success

new_effect {
  TASK (msg:eqtype) : a:Type -> Effect
  with repr = task msg
     ; return = task_return msg
     ; bind = task_bind msg
     ; fail = task_fail msg
     ; on_error = task_on_error msg
}

let never_fails (msg:eqtype) (a:Type) (m:proc msg a) : task msg a =
  fun k -> let x, k' = m k in Inr x, k'
sub_effect (msg:eqtype) KERNEL msg ~> TASK msg { lift = never_fails msg }

let rec perform (#msg:eqtype) (job:Cmd.task msg) : TASK msg msg
  (ensures fun k0 (_, k1) -> modest k0 k1 /\ same_processes k0 k1) =
  match job with
  | Cmd.Succeed m -> m
  | Cmd.Fail why -> TASK?.fail why
  | Cmd.Progress m next -> KERNEL?.send app (Message m); perform next
  | Cmd.OnError body fallback -> TASK?.on_error (fun () -> perform body) (fun _ -> perform fallback)

// Runs a task in the kernel, with failure as a result.
let attempt (#msg:eqtype) (job:Cmd.task msg) : KERNEL msg (either string msg) =
  KERNEL?.reflect (reify (perform job))

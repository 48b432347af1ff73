// run: reify (scoped ()) 3 gives 28
open Reader

let share () : READER int int (requires fun env -> env > 0) (ensures fun env r -> r = 100 / env) =
  100 / ask ()

let scoped () : READER int int (ensures fun env r -> r = 25 + env) =
  local (fun _ -> 4) share + ask ()

// expect: precondition confirmed
let scoped_badly () : READER int int (requires fun env -> env > 0) =
  local (fun env -> env - 1) (fun () -> share ())

// An effect of one's own may take both a setting and state.
let app (a:Type) = int -> bool -> M (a * bool)
let app_return (a:Type) (x:a) : app a = fun _ s -> x, s
let app_bind (a b:Type) (m:app a) (f:a -> app b) : app b =
  fun env s -> let x, s' = m env s in f x env s'
new_effect { APP : a:Type -> Effect with repr = app; return = app_return; bind = app_bind }

let of_reader (a:Type) (m:reader int a) : app a = fun env s -> let x = m env in x, s
let of_state (a:Type) (m:State.st bool a) : app a = fun _ s -> m s
sub_effect READER int ~> APP { lift = of_reader }
sub_effect State.STATE bool ~> APP { lift = of_state }

let both () : APP unit (ensures fun env _ (_, s) -> s = (env > 0)) = State.put (ask () > 0)

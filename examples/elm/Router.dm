// What an effect manager may do with a message: write to the app and to itself, and nothing else.
module Router
open Process

let router (msg:eqtype) (a:Type) = unit -> M (a * list (mail msg) * list (mail msg))
let router_return (msg:eqtype) (a:Type) (x:a) : router msg a = fun _ -> x, [], []
let router_bind (msg:eqtype) (a b:Type) (m:router msg a) (f:a -> router msg b) : router msg b =
  fun _ ->
    let x, to_app, to_self = m () in
    let y, to_app', to_self' = f x () in
    y, to_app @ to_app', to_self @ to_self'
let router_to_app (msg:eqtype) (m:msg) : router msg unit = fun _ -> (), [Message m], []
let router_to_self (msg:eqtype) (i:Sub.interval) : router msg unit = fun _ -> (), [], [Tick i]

new_effect {
  ROUTER (msg:eqtype) : a:Type -> Effect
  with repr = router msg
     ; return = router_return msg
     ; bind = router_bind msg
     ; send_to_app = router_to_app msg
     ; send_to_self = router_to_self msg
}

// Posting both lists at the end is the same as posting each letter as it is written. That is this
// lift's law.
let route (msg:eqtype) (a:Type) (m:router msg a) : proc msg a =
  fun k -> let x, to_app, to_self = m () in x, post manager to_self (post app to_app k)

sub_effect (msg:eqtype) ROUTER msg ~> KERNEL msg { lift = route msg }

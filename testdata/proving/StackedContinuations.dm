// Continuations over a reader over continuations: conditionals in a row stay linear.
let m1 (a:Type) = (a -> M (int)) -> M (int)
let return1 (a:Type) (x:a) : m1 a = fun k -> k x
let bind1 (a b:Type) (m:m1 a) (f:a -> m1 b) : m1 b = fun k -> m (fun x -> f x k)
let halt1_1 (#a:Type) (n:int) : m1 a = fun _ -> (n)
let callcc1_1 (#a:Type) (body:(a -> m1 unit) -> m1 a) : m1 a = fun k -> body (fun x _ -> k x) k

let m2 (a:Type) = int -> m1 (a)
let return2 (a:Type) (x:a) : m2 a = fun _ -> return1 (a) (x)
let bind2 (a b:Type) (m:m2 a) (f:a -> m2 b) : m2 b =
  fun env -> bind1 (a) (b) (m env) (fun x -> f x env)
let lift2 (a:Type) (m:m1 (a)) : m2 a = fun _ -> m
let halt1_2 (#a:Type) (n:int) : m2 a = lift2 a (halt1_1 n)
let ask2_2 (_:unit) : m2 int = fun env -> return1 (int) (env)
let local2_2 (#a:Type) (n:int) (body:unit -> m2 a) : m2 a = fun _ -> body () n

let m3 (a:Type) = (a -> m2 (int)) -> m2 (int)
let return3 (a:Type) (x:a) : m3 a = fun k -> k x
let bind3 (a b:Type) (m:m3 a) (f:a -> m3 b) : m3 b = fun k -> m (fun x -> f x k)
let lift3 (a:Type) (m:m2 (a)) : m3 a = fun k -> bind2 (a) (int) (m) (fun x -> k x)
let halt1_3 (#a:Type) (n:int) : m3 a = lift3 a (halt1_2 n)
let ask2_3 (_:unit) : m3 int = lift3 int (ask2_2 ())
let halt3_3 (#a:Type) (n:int) : m3 a = fun _ -> return2 (int) (n)
let callcc3_3 (#a:Type) (body:(a -> m3 unit) -> m3 a) : m3 a = fun k -> body (fun x _ -> k x) k

new_effect {
  STACK : a:Type -> Effect
  with repr = m3
     ; return = return3
     ; bind = bind3
     ; halt1 = halt1_3
     ; ask2 = ask2_3
     ; halt3 = halt3_3
     ; callcc3 = callcc3_3
}
let f (x y:int) : STACK int =
  let start = x in
  let x =
    if STACK?.ask2 () > 299 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 357 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 350 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 5 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 405 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 6 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 153 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 2 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 249 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 484 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 2 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 441 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 3 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 395 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 5 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 420 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 2 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 483 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 5 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 93 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 2 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 185 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 8 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 203 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 3 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 387 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 2 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 208 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 2 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 397 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 6 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 486 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 4 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 398 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 4 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 394 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 2 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 187 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 5 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 85 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 7 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 15 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 6 in ()); x + 2)
  in
  let x =
    if STACK?.ask2 () > 483 then ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 1)
    else ((let _ = STACK?.ask2 () + STACK?.ask2 () + 1 in ()); x + 2)
  in
  assert (x >= start + 24);
  x

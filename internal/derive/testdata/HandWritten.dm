// The calculus that is derived for state is, member by member, the one that F* had written by hand.
// That one takes the post before the state, and curries the post. Its labels only name places.
module HandWritten

let st (h:Type) (a:Type) = h -> M (a * h)
let return_st (h a:Type) (x:a) : st h a = fun s -> x, s
let bind_st (h a b:Type) (f:st h a) (g:a -> st h b) : st h b = fun s0 -> let x, s1 = f s0 in g x s1
let get (h:Type) (_:unit) : st h h = fun x -> x, x
let put (h:Type) (x:h) : st h unit = fun _ -> (), x

new_effect {
  STATE (h:Type) : a:Type -> Effect
  with repr = st h; bind = bind_st h; return = return_st h; get = get h; put = put h
}

// The calculus by hand.

let st_pre (heap:Type) = heap -> prop
let st_post (heap a:Type) = a -> heap -> prop
let st_wp (heap a:Type) = st_post heap a -> st_pre heap

let labeled (_:string) : prop = True

let st_return (heap a:Type) (x:a) (p:st_post heap a) : st_pre heap = p x

let st_bind_wp (heap a b:Type) (wp1:st_wp heap a) (wp2:a -> st_wp heap b) (p:st_post heap b)
  (h0:heap) : prop =
  labeled "push" /\ wp1 (fun x h1 -> labeled "pop" /\ wp2 x p h1) h0

let st_if_then_else (heap a:Type) (c:prop) (wp_then wp_else:st_wp heap a) (post:st_post heap a)
  (h0:heap) : prop =
  (c ==> wp_then post h0) /\ (~c ==> wp_else post h0)

let st_ite_wp (heap a:Type) (wp:st_wp heap a) (post:st_post heap a) (h0:heap) : prop =
  forall (k:st_post heap a). (forall (x:a) (h:heap). k x h <==> post x h) ==> wp k h0

let st_stronger (heap a:Type) (wp1 wp2:st_wp heap a) : prop =
  forall (p:st_post heap a) (h:heap). wp1 p h ==> wp2 p h

let st_close_wp (heap a b:Type) (wp:b -> st_wp heap a) (p:st_post heap a) (h:heap) : prop =
  forall (y:b). wp y p h

let st_assert_p (heap a:Type) (c:prop) (wp:st_wp heap a) (q:st_post heap a) (h:heap) : prop =
  c /\ wp q h

let st_assume_p (heap a:Type) (c:prop) (wp:st_wp heap a) (q:st_post heap a) (h:heap) : prop =
  c ==> wp q h

let st_null_wp (heap a:Type) (p:st_post heap a) (_:heap) : prop = forall (x:a) (h:heap). p x h

let st_trivial (heap a:Type) (wp:st_wp heap a) : prop = forall (h0:heap). wp (fun _ _ -> True) h0

// A derived WP, with its arguments in the order of the calculus by hand.

let flip (h a:Type) (w:STATE?.wp h a) : st_wp h a = fun p s -> w s (fun (x, s') -> p x s')

let same_pre (h:Type) (pre:STATE?.pre h) : st_pre h = pre

let same_post (h a:Type) (post:STATE?.post h a) : st_post h a = fun x s -> post (x, s)

let same_return (h a:Type) (x:a) (p:st_post h a) (s:h)
  : Lemma (flip h a (STATE?.return_wp h a x) p s <==> st_return h a x p s) = ()

let same_bind (h a b:Type) (w1:STATE?.wp h a) (w2:a -> STATE?.wp h b) (p:st_post h b) (s:h)
  : Lemma
    (flip h b (STATE?.bind_wp h a b w1 w2) p s
     <==> st_bind_wp h a b (flip h a w1) (fun x -> flip h b (w2 x)) p s) = ()

let same_if_then_else (h a:Type) (c:prop) (w1 w2:STATE?.wp h a) (p:st_post h a) (s:h)
  : Lemma
    (flip h a (STATE?.if_then_else h a c w1 w2) p s
     <==> st_if_then_else h a c (flip h a w1) (flip h a w2) p s) = ()

let same_ite_wp (h a:Type) (w:STATE?.wp h a) (p:st_post h a) (s:h)
  : Lemma (flip h a (STATE?.ite_wp h a w) p s <==> st_ite_wp h a (flip h a w) p s) = ()

// The two range over posts of different types, so the solver is shown how those correspond.

let stronger_at (h a:Type) (w1 w2:STATE?.wp h a) (q:STATE?.post h a) : prop =
  forall (s:h). w1 s q ==> w2 s q

let st_stronger_at (h a:Type) (w1 w2:st_wp h a) (p:st_post h a) : prop =
  forall (s:h). w1 p s ==> w2 p s

let stronger_is_each_post (h a:Type) (w1 w2:STATE?.wp h a)
  : Lemma
    ((STATE?.stronger h a w1 w2 <==> (forall (q:STATE?.post h a). stronger_at h a w1 w2 q))
     /\ (st_stronger h a (flip h a w1) (flip h a w2)
         <==> (forall (p:st_post h a). st_stronger_at h a (flip h a w1) (flip h a w2) p))) = ()

let same_stronger (h a:Type) (w1 w2:STATE?.wp h a) (q:STATE?.post h a) (p:st_post h a)
  : Lemma
    ((stronger_at h a w1 w2 q <==> st_stronger_at h a (flip h a w1) (flip h a w2) (same_post h a q))
     /\ (stronger_at h a w1 w2 (fun (x, s) -> p x s)
         <==> st_stronger_at h a (flip h a w1) (flip h a w2) p)) = ()

let same_close_wp (h a b:Type) (w:b -> STATE?.wp h a) (p:st_post h a) (s:h)
  : Lemma
    (flip h a (STATE?.close_wp h a b w) p s <==> st_close_wp h a b (fun y -> flip h a (w y)) p s) =
  ()

let same_assert_p (h a:Type) (c:prop) (w:STATE?.wp h a) (p:st_post h a) (s:h)
  : Lemma (flip h a (STATE?.assert_p h a c w) p s <==> st_assert_p h a c (flip h a w) p s) = ()

let same_assume_p (h a:Type) (c:prop) (w:STATE?.wp h a) (p:st_post h a) (s:h)
  : Lemma (flip h a (STATE?.assume_p h a c w) p s <==> st_assume_p h a c (flip h a w) p s) = ()

let same_null_wp (h a:Type) (p:st_post h a) (s:h)
  : Lemma (flip h a (STATE?.null_wp h a) p s <==> st_null_wp h a p s) = ()

let same_trivial (h a:Type) (w:STATE?.wp h a)
  : Lemma (STATE?.trivial h a w <==> st_trivial h a (flip h a w)) = ()

open St
new_effect A = STATE int
new_effect B = STATE int
let up (a:Type) (m:st int a) : st int a = fun s -> m s
let flip (a:Type) (m:st int a) : st int a = fun s -> let x, t = m (0 - s) in x, 0 - t

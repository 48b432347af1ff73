open Base
sub_effect B ~> A { lift = flip }

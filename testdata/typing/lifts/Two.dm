open Base
sub_effect A ~> B { lift = flip }

module halfscalar-sample

go 1.21

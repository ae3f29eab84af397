// Integers, halving, inversion, and the toolkit for new curves and schemes.
#pragma once

#include <halfscalar/api/check_curve.hpp>
#include <halfscalar/api/halve_many.hpp>
#include <halfscalar/api/multiscalar.hpp>
#include <halfscalar/api/verifier.hpp>
#include <halfscalar/field/plain/power.hpp>
#include <halfscalar/field/plain/prime_field.hpp>
#include <halfscalar/group/points.hpp>
#include <halfscalar/halve/functions.hpp>
#include <halfscalar/integer/arithmetic.hpp>
#include <halfscalar/integer/formula.hpp>
#include <halfscalar/integer/to_bytes.hpp>
#include <halfscalar/invert/binary_gcd.hpp>
#include <halfscalar/invert/eea.hpp>
#include <halfscalar/invert/fermat.hpp>
#include <halfscalar/invert/inverse.hpp>
#include <halfscalar/invert/inverse_many.hpp>
#include <halfscalar/invert/safegcd.hpp>
#include <halfscalar/scheme/eddsa.hpp>

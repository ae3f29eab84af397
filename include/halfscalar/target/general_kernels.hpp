// The kernels that the schemes of RFC 8032 do not need: the Weierstrass formulas, Montgomery's folds, square
// roots for any prime, other encodings, and signatures that carry h. A list for target/each_pass.hpp.
#ifdef HALFSCALAR_LATER_PASS
#undef HALFSCALAR_FIELD_CHORD_TOOLS_KERNEL
#undef HALFSCALAR_FIELD_INT128_MONTGOMERY_KERNEL
#undef HALFSCALAR_FIELD_LOWER_KERNEL
#undef HALFSCALAR_FIELD_SPLIT_MONTGOMERY_FOLD_KERNEL
#undef HALFSCALAR_FIELD_TONELLI_SHANKS_KERNEL
#undef HALFSCALAR_GROUP_JACOBIAN_KERNEL
#undef HALFSCALAR_GROUP_WEIERSTRASS_KERNEL
#undef HALFSCALAR_GROUP_WEIERSTRASS_BY_COORDINATES_KERNEL
#undef HALFSCALAR_MSM_AFFINE_BUCKETS_KERNEL
#undef HALFSCALAR_MSM_AFFINE_MULTIPLES_KERNEL
#undef HALFSCALAR_SCHEME_CUSTOM_DECODERS_KERNEL
#undef HALFSCALAR_VERIFY_COMPUTED_R_KERNEL
#undef HALFSCALAR_VERIFY_ENDOMORPHISM_KERNEL
#undef HALFSCALAR_VERIFY_PRODUCTS_KERNEL
#endif

#include <halfscalar/field/tonelli_shanks.kernel.hpp>
#include <halfscalar/msm/affine_buckets.kernel.hpp>
#include <halfscalar/scheme/custom_decoders.kernel.hpp>
#include <halfscalar/verify/computed_r.kernel.hpp>

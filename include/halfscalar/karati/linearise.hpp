// S1 and S1': solve for the unknown coordinates, by taking each monomial for an unknown of its own.
#pragma once

#include <halfscalar/karati/symbolic.hpp>

namespace HALFSCALAR_DETAIL::karati {

/// Rows stand for row[0] + row[1] z_1 + row[2] z_2 + ... = 0. Returns 1, z_1, z_2, ... with every free z at
/// 0, or nothing if the rows are not independent.
template <class V>
std::optional<std::vector<V>> solve_linear(std::vector<std::vector<V>> rows, size_t width) {
  std::vector<size_t> pivots;
  for (size_t i = 0; i < rows.size(); ++i) {
    size_t pivot = width - 1;
    while (pivot > 0 && rows[i][pivot].is_zero()) --pivot;
    if (pivot == 0) return std::nullopt;
    pivots.push_back(pivot);
    const V scale = reciprocal(rows[i][pivot]);
    for (V& entry : rows[i]) entry = entry * scale;
    for (size_t k = i + 1; k < rows.size(); ++k) {
      const V factor = rows[k][pivot];
      for (size_t j = 0; j <= pivot; ++j) rows[k][j] = rows[k][j] - factor * rows[i][j];
    }
  }
  std::vector<V> z(width);
  z[0] = V::one();
  for (size_t i = rows.size(); i-- > 0;) {
    for (size_t j = 0; j < pivots[i]; ++j) z[pivots[i]] = z[pivots[i]] - rows[i][j] * z[j];
  }
  return z;
}

/// The values of the unknowns at which the symbolic points `left` and `right` would be equal, or nothing if
/// the system is singular. `left` is a sum of symbolic points alone. The caller must check the answer.
///
/// The equations are left.known^j = right.known^j, one for each choice of signs on either side but the true
/// one. That is a Vandermonde system, so it is regular if no other two choices give one coordinate. It cannot
/// tell `left` from its opposite, so it gives the value only of what those two share.
template <CurveForm Form, class V>
std::optional<std::vector<V>> solve_unknowns(const Form& form, const Affine<Symbolic<V>>& left,
                                             const Affine<Symbolic<V>>& right) {
  using S = Symbolic<V>;
  const size_t left_size = left.unknown.coefficients().size(),
               right_size = right.unknown.coefficients().size();
  const size_t width = left_size + right_size - 1, right_offset = left_size - 1;
  std::vector<std::vector<V>> rows;
  for (S x{V::one()}, y = x; rows.size() + 2 < left_size / 2 + right_size;) {
    x = x * left.known, y = y * right.known;
    std::vector<V>& row = rows.emplace_back(x.coefficients());
    row.resize(width);
    row[0] = row[0] - y.coefficients()[0];
    for (size_t i = 1; i < y.coefficients().size(); ++i) row[right_offset + i] = -y.coefficients()[i];
  }
  const auto z = solve_linear(std::move(rows), width);
  if (!z) return std::nullopt;
  const auto value_of = [&z](const S& x, size_t offset) {
    V sum = x.coefficients()[0];
    for (size_t i = 1; i < x.coefficients().size(); ++i) sum = sum + x.coefficients()[i] * (*z)[offset + i];
    return sum;
  };

  // With a bar for the opposite point, u U + ubar Ubar is shared, and equals u (U - Ubar) + t Ubar.
  const S bar = opposite(form, left).unknown;
  const Affine<V> meeting{value_of(right.known, right_offset), value_of(right.unknown, right_offset)};
  const V meeting_bar = opposite(form, meeting).unknown, scale = reciprocal(meeting.unknown - meeting_bar);
  if (scale.is_zero()) return std::nullopt;
  std::vector<V> unknowns;
  for (size_t i = 0; size_t{1} << i < left_size; ++i) {
    const S u = S::unknown(left.unknown.relations(), i);
    const V& t = left.unknown.relations()[i].t;
    unknowns.push_back((value_of(u * (left.unknown - bar) + bar * t, 0) - t * meeting_bar) * scale);
  }
  for (size_t bit = 1; bit < right_size; bit *= 2) unknowns.push_back((*z)[right_offset + bit]);
  return unknowns;
}

}  // namespace HALFSCALAR_DETAIL::karati

// Changes to a document's keys that leave every other byte where it is.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "entparse/document.h"

namespace quatmap::entparse {

/// Puts `text` in the place of `range`.
struct Splice {
  Range range;
  std::string text;
};

/// Adds the splices that turn the text of `before` into that of `after`, which began as a copy of
/// it. A new pair is laid out like the one before it, and removing it again restores the text.
/// Throws InputError if the result would not read back as one entity with as many keys.
void add_splices(std::vector<Splice>& splices, const Document& document, const Entity& before,
                 const Entity& after);

/// `splices` are in order and do not overlap.
[[nodiscard]] std::string apply_splices(std::string_view text, std::span<const Splice> splices);

/// The splices as a unified diff.
[[nodiscard]] std::string to_diff(const Document& document, std::span<const Splice> splices);

}  // namespace quatmap::entparse

#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "entparse/entity.h"

namespace quatmap::entparse {

/// The text of a .map, an .ent or an entity lump, with the entities found in it.
struct Document {
  std::string file;  // For messages.
  std::string text;
  Syntax syntax = Syntax::kMap;
  std::vector<Entity> entities;

  /// `diagnostic` with the file, line, number and class of an entity. A line that it has stays.
  [[nodiscard]] Diagnostic about(int entity, Diagnostic diagnostic) const;
};

/// Throws InputError if a text file was saved as UTF-16.
void refuse_utf16(std::string_view text, const std::string& file);

/// Reads the keys and finds the brushes, whose faces are left for `parse_faces`. In a .map,
/// `"angles" "0" "42" "22"` on one line is one pair. Throws InputError.
[[nodiscard]] Document parse_document(std::string text, std::string file, Syntax syntax);

}  // namespace quatmap::entparse

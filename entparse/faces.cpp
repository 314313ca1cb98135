#include "entparse/faces.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/text.h"

namespace quatmap::entparse {
namespace {

Vec3 parse_triple(Lexer& lexer) { return {lexer.number(), lexer.number(), lexer.number()}; }

Vec3 parse_point(Lexer& lexer) {
  lexer.expect('(');
  const Vec3 point = parse_triple(lexer);
  lexer.expect(')');
  return point;
}

/// The opening bracket has been read.
ValveMapping parse_valve(Lexer& lexer) {
  ValveMapping mapping;
  for (int k = 0; k < 2; ++k) {
    if (k == 1) lexer.expect('[');
    mapping.axes[k] = parse_triple(lexer);
    mapping.shift[k] = lexer.number();
    lexer.expect(']');
  }
  lexer.number();  // The rotation is already in the axes.
  mapping.scale = {lexer.number(), lexer.number()};
  return mapping;
}

/// Editors write bit 31 signed or unsigned.
std::uint32_t parse_bits(Lexer& lexer, int line) {
  const double value = lexer.number();
  if (!(std::abs(value) < 0x1p32)) lexer.fail(line, "a face flag does not fit in 32 bits");
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

std::optional<PointMapping> quark_tag(std::string_view rest_of_line) {
  const std::string_view comment = trim(rest_of_line);
  if (!comment.starts_with("//") && !comment.starts_with(';')) return std::nullopt;
  const std::string_view tag = trim(comment.substr(comment[0] == ';' ? 1 : 2));
  if (tag != "TX1" && tag != "TX2") return std::nullopt;
  return PointMapping{tag == "TX2"};
}

Face parse_face(Lexer& lexer) {
  Face face{.line = lexer.peek().line};
  face.points = {parse_point(lexer), parse_point(lexer), parse_point(lexer)};
  if (!is_finite(face.points[0] + face.points[1] + face.points[2])) {
    lexer.fail(face.line, "a point of this face is not finite");
  }
  // A texture name may start with '#', which looks like a comment to all but `next_name`.
  const bool primitive = Lexer(lexer).next_name().text.starts_with('(');
  if (primitive) {
    lexer.expect('(');
    face.mapping = PrimitiveMapping{{parse_point(lexer), parse_point(lexer)}};
    lexer.expect(')');
  }
  const Token name = lexer.next_name();
  if (!name || name.is('}')) lexer.fail_expecting("a texture name", name);
  face.texture = name.text;

  if (!primitive && lexer.accept('[')) {
    face.mapping = parse_valve(lexer);
  } else if (!primitive) {
    face.mapping = StandardMapping{
        {lexer.number(), lexer.number()}, lexer.number(), {lexer.number(), lexer.number()}};
  }
  if (lexer.at_number()) {
    face.flags = {parse_bits(lexer, face.line), parse_bits(lexer, face.line),
                  static_cast<int>(parse_bits(lexer, face.line))};
    // Some editors add a colour.
    while (lexer.at_number()) lexer.number();
  }
  if (std::holds_alternative<StandardMapping>(face.mapping)) {
    if (const auto tag = quark_tag(lexer.rest_of_line())) face.mapping = *tag;
  }
  return face;
}

}  // namespace

std::vector<Face> parse_faces(const Document& document, const BrushText& brush) {
  Lexer lexer(document.text, document.file, Syntax::kMap);
  lexer.seek(brush.range.begin + 1, brush.line);
  if (const Token first = lexer.peek(); equal_ignoring_case(first.text, "brushDef")) {
    lexer.next();
    lexer.expect('{');
  } else if (starts_ignoring_case(first.text, "patchDef")) {
    lexer.fail(first.line, "Quake II has no curved patches; build this one from brushes");
  }
  std::vector<Face> faces;
  faces.reserve(6);
  while (!lexer.accept('}')) {
    if (faces.size() == limits::kBrushSides) {
      lexer.fail(brush.line, fmt::format("this brush has over {} faces", limits::kBrushSides));
    }
    faces.push_back(parse_face(lexer));
  }
  return faces;
}

}  // namespace quatmap::entparse

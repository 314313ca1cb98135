// Input for the tests of entity text.
#pragma once

#include <string>
#include <vector>

#include "bsp/flags.h"
#include "bsp/io.h"
#include "entparse/document.h"
#include "support/map_text.h"

namespace quatmap::test {

inline entparse::Document parse_map(std::string text) {
  return entparse::parse_document(std::move(text), "a.map", entparse::Syntax::kMap);
}

/// An entity's text from "class key=value|key=value".
inline std::string thing(std::string_view spec, std::string_view brushes = "") {
  const auto take = [&](char mark) {
    std::string part(spec.substr(0, spec.find(mark)));
    spec.remove_prefix(std::min(part.size() + 1, spec.size()));
    return part;
  };
  const std::string classname = take(' ');
  Keys keys;
  while (!spec.empty()) keys.push_back({take('='), take('|')});
  return entity(classname, keys, brushes);
}

/// The reverse, without the class.
inline std::string keys_of(const entparse::Entity& entity) {
  std::string spec;
  for (const entparse::Pair& pair : entity.pairs) {
    if (pair.key != "classname") spec += (spec.empty() ? "" : "|") + pair.key + "=" + pair.value;
  }
  return spec;
}

/// A BSP whose world is one solid block up to z = 0, with one brush model 256 units square.
inline bsp::Container tiny_bsp(std::string entities) {
  bsp::Bsp bsp{.entities = std::move(entities), .lighting = "light"};
  for (const Plane& plane : box_planes({{-512, -512, -16}, {512, 512, 0}})) {
    bsp.brush_sides.push_back({static_cast<int>(bsp.planes.size())});
    bsp.planes.push_back({Vec3f(plane.normal), static_cast<float>(plane.dist)});
  }
  bsp.brushes = {{{0, 6}, contents::kSolid}};
  bsp.leaf_brushes = {0};
  bsp.leaves = {{.contents = contents::kSolid, .brushes = {0, 1}}, {}};
  bsp.nodes = {{5, {-2, -1}}};
  bsp.models = {{{{-512, -512, -16}, {512, 512, 512}}},
                {{{-128, -128, -4}, {128, 128, 4}}, {}, -2}};
  bsp.extensions = {{"ODD", "bytes"}};
  return bsp::encode(bsp);
}

}  // namespace quatmap::test

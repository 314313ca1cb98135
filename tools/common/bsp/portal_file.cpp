#include "bsp/portal_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

namespace quatmap::bsp {
namespace {

constexpr int kMaxCount = 1 << 24;
constexpr int kMaxPoints = 4096;

class Words {
 public:
  Words(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  std::string_view next() {
    const auto separates = [](char c) { return is_space(c) || c == '(' || c == ')'; };
    while (at_ < text_.size() && separates(text_[at_])) ++at_;
    const std::size_t start = at_;
    while (at_ < text_.size() && !separates(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }

  double number(std::string_view what, double low, double high) {
    const std::string_view word = next();
    const auto value = parse_number(word);
    if (value && *value >= low && *value <= high) return *value;
    if (word.empty()) fail("the portal file is cut short");
    fail(fmt::format("expected {} from {} to {}, found \"{:.40}\"", what, low, high, word));
  }

  int integer(std::string_view what, int low, int high) {
    return static_cast<int>(number(what, low, high));
  }

  [[noreturn]] void fail(const std::string& cause) const {
    const auto line = 1 + std::ranges::count(text_.substr(0, at_), '\n');
    throw InputError({file_, static_cast<int>(line)}, cause);
  }

 private:
  std::string_view text_;
  const std::string& file_;
  std::size_t at_ = 0;
};

}  // namespace

std::string write_portals(const PortalFile& portals) {
  std::string text = fmt::format("PRT1\n{}\n{}\n", portals.cluster_count, portals.portals.size());
  for (const auto& [clusters, polygon] : portals.portals) {
    text += fmt::format("{} {} {} ", polygon.size(), clusters[0], clusters[1]);
    for (const Vec3& point : polygon) {
      text.append("(").append(format_numbers(point.array())) += " ) ";
    }
    text += '\n';
  }
  return text;
}

PortalFile parse_portals(std::string_view text, const std::string& file) {
  Words words(without_bom(text), file);
  if (words.next() != "PRT1") words.fail("not a Quake II portal file: it must start with PRT1");
  PortalFile portals{.cluster_count = words.integer("a cluster count", 0, kMaxCount)};
  for (int left = words.integer("a portal count", 0, kMaxCount); left > 0; --left) {
    Portal& portal = portals.portals.emplace_back();
    portal.polygon.resize(words.integer("a point count", 0, kMaxPoints));
    for (int& cluster : portal.clusters) {
      cluster = words.integer("a cluster", 0, portals.cluster_count - 1);
    }
    for (Vec3& point : portal.polygon) {
      for (int axis = 0; axis < 3; ++axis) {
        constexpr double kReach = 8 * limits::kCoordinate;
        point[axis] = static_cast<float>(words.number("a coordinate", -kReach, kReach));
      }
    }
  }
  return portals;
}

}  // namespace quatmap::bsp

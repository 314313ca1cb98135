// Entities that wait for a trigger that cannot come.
#include <fmt/core.h>

#include <unordered_map>

#include "base/text.h"
#include "entparse/lint/modes.h"

namespace quatmap::entparse {
namespace {

/// An entity, or a name or team that stands between those who fire it and those who bear it.
struct Node {
  Modes present = ~0U;
  int needed = 1;  // How often it must be fired before it acts.
  bool fires_once = false;
  std::vector<int> fires;
  int source = -1;               // A node that fires it.
  bool named_otherwise = false;  // As a thing to kill or to aim at.
  Modes live = 0;
};

/// The first nodes are the subjects, in order. Where in doubt, a link is taken to fire.
class Graph {
 public:
  explicit Graph(const Linter& linter) : nodes(linter.subjects.size()) {
    for (int i = 0; i < std::ssize(linter.subjects); ++i) add(linter, i);
    for (int mode = 0; mode < modes::kCount; ++mode) spread(1U << mode);
  }

  std::vector<Node> nodes;

  [[nodiscard]] const Node* name(std::string_view targetname) const {
    const auto found = hubs_.find(to_lower(targetname));
    return found != hubs_.end() ? &nodes[found->second] : nullptr;
  }

 private:
  int hub(const std::string& key) {
    const auto [entry, added] = hubs_.try_emplace(key, static_cast<int>(nodes.size()));
    if (added) nodes.emplace_back();
    return entry->second;
  }

  void link(int from, int to) {
    nodes[from].fires.push_back(to);
    nodes[to].source = from;
  }

  void add(const Linter& linter, int i) {
    const Subject& subject = linter.subjects[i];
    const Entity& entity = subject.entity;
    const bool waits = subject.kind != nullptr && subject.kind->waits.holds(entity) &&
                       !(subject.is(trait::kDoor) && entity.integer("health") > 0);
    const int count = entity.integer("count").value_or(0);
    nodes[i].present = modes_of(subject, linter.game);
    nodes[i].needed = !waits ? 0 : !subject.is(trait::kCounter) ? 1 : count > 0 ? count : 2;
    nodes[i].fires_once = subject.is(trait::kMonster | trait::kOnce);
    for (const Pair& pair : entity.pairs) {
      if (pair.value.empty()) continue;
      if (equal_ignoring_case(pair.key, "targetname")) {
        link(hub(to_lower(pair.value)), i);
      } else if (equal_ignoring_case(pair.key, "team") && subject.is(trait::kBrush)) {
        const int team = hub('"' + pair.value);  // No name holds a quote.
        link(i, team);
        link(team, i);
      } else if (is_link(subject, pair) || !linter.game.knows_key(pair.key) ||
                 pair.key.ends_with("target")) {
        const int name = hub(to_lower(pair.value));
        const bool aims = subject.is(trait::kAims) && equal_ignoring_case(pair.key, "target");
        if (aims || equal_ignoring_case(pair.key, "killtarget")) {
          nodes[name].named_otherwise = true;
        } else {
          link(i, name);
        }
      }
    }
  }

  /// Finds the nodes that can act in one mode.
  void spread(Modes mode) {
    const std::size_t subjects = nodes.size() - hubs_.size();
    std::vector<int> fired(nodes.size()), passed(nodes.size()), queue;
    for (int i = 0; i < std::ssize(nodes); ++i) {
      if (nodes[i].needed == 0) queue.push_back(i);
    }
    while (!queue.empty()) {
      const int i = queue.back();
      queue.pop_back();
      Node& node = nodes[i];
      if ((node.present & mode) == 0) continue;
      node.live |= mode;
      // A hub passes on each firing; an entity fires once, or as often as anyone likes.
      const int total = std::cmp_greater_equal(i, subjects) ? fired[i]
                        : node.fires_once                   ? 1
                                                            : kOften;
      const int fresh = total - std::exchange(passed[i], total);
      if (fresh == 0) continue;
      for (const int next : node.fires) {
        fired[next] = std::min(fired[next] + fresh, kOften);
        if (fired[next] >= std::min(nodes[next].needed, kOften)) queue.push_back(next);
      }
    }
  }

  static constexpr int kOften = 256;

  std::unordered_map<std::string, int> hubs_;
};

std::string cause_of(const Linter& linter, const Subject& subject, const Node& node,
                     const Node* name) {
  const std::string_view targetname = subject.entity.text("targetname");
  if (name == nullptr) return "it has no targetname";
  if (name->source < 0) return fmt::format("nothing fires {}", in_quotes(targetname));
  if (node.needed > 1 && (name->live & ~node.live & node.present) != 0) {
    return fmt::format("{} is fired fewer than the {} times that it counts", in_quotes(targetname),
                       node.needed);
  }
  const Subject& source = linter.subjects[name->source];
  return fmt::format("what fires {}, such as the {} on line {}, is left out or never fired itself",
                     in_quotes(targetname), source.classname(), source.entity.line);
}

/// The modes in which it is worth saying that plain logic is dead.
Modes worth_reporting(const Subject& subject, const Node& node, const Node* name, Modes dead,
                      Modes played) {
  // The game looks these up by class when a match ends.
  if (subject.is(trait::kExit) && (played & modes::kDeathmatch) != 0 &&
      (played & modes::kSingle) == 0) {
    return 0;
  }
  if (name != nullptr && name->named_otherwise) return 0;
  if (subject.is(trait::kDoor) && subject.entity.has("message") &&
      (name == nullptr || name->source < 0)) {
    return 0;  // Locked for show.
  }
  const bool bars_the_way = subject.is(trait::kDoor | trait::kExit | trait::kCounter);
  // A door that opens only in deathmatch, or never there, is how one map serves both.
  if ((node.live & played) != 0) {
    return bars_the_way && (node.live & played) != modes::kDeathmatch ? dead & ~modes::kDeathmatch
                                                                      : 0;
  }
  // The first dead link of a chain speaks for the rest.
  return name == nullptr || name->source < 0 || (bars_the_way && dead != modes::kDeathmatch) ? dead
                                                                                             : 0;
}

}  // namespace

void check_firing(Linter& linter) {
  const Graph graph(linter);
  const Modes played = played_modes(linter);
  for (std::size_t i = 0; i < linter.subjects.size(); ++i) {
    const Subject& subject = linter.subjects[i];
    const Node& node = graph.nodes[i];
    Modes dead = node.present & played & ~node.live;
    if (dead == 0) continue;
    const Node* name = graph.name(subject.entity.text("targetname"));
    if (name == nullptr && subject.kind->spin.kind == Spin::Kind::kEndless) {
      continue;  // It has its own rule.
    }
    const bool monster = subject.is(trait::kMonster);
    const bool counted = subject.is(trait::kCounted);
    if (!monster && !counted) dead = worth_reporting(subject, node, name, dead, played);
    if (dead == 0) continue;
    linter.report(
        monster   ? "monster-unreachable"
        : counted ? "secret-unreachable"
                  : "trigger-never-fires",
        subject,
        fmt::format("this {} {}{}: {}", subject.classname(),
                    monster   ? "is counted but never appears"
                    : counted ? "is counted but cannot be reached"
                              : "waits in vain",
                    describe(dead, played), cause_of(linter, subject, node, name)),
        name == nullptr ? "name it and fire it, or remove it" : "fire it there, or leave it out");
  }
}

}  // namespace quatmap::entparse

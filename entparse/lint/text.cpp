// Text that an engine misreads or chokes on.
#include "base/text.h"

#include <fmt/core.h>

#include "entparse/editor.h"
#include "entparse/lint/linter.h"

namespace quatmap::entparse {
namespace {

void check_length(Linter& linter, const Subject& subject, const Pair& pair) {
  const std::size_t limit = linter.game.limits.token_bytes;
  const std::size_t length = std::max(pair.key.size(), pair.value.size());
  if (length <= limit) return;
  const bool stripped = linter.is_map() && is_source_only_key(pair.key);
  Finding& finding = linter
                         .report("token-too-long", subject,
                                 fmt::format("{} runs to {} bytes, and only {} are safe in {}",
                                             in_quotes(pair.key), length, limit, linter.game.name),
                                 stripped ? "qbsp leaves this key out, but not every compiler does"
                                          : "shorten or remove it")
                         .at(pair);
  if (stripped) finding.severity = Severity::kNote;
  if (!linter.is_map() && is_source_only_key(pair.key)) finding.fixed_by(erasing(pair));
}

void check_marks(Linter& linter, const Subject& subject, const Pair& pair) {
  if (pair.key.starts_with('}') || pair.value.starts_with('}')) {
    linter
        .report("brace-in-text", subject,
                fmt::format("the game takes the brace in {} for the end of the entity, and stops",
                            in_quotes(pair.key.starts_with('}') ? pair.key : pair.value)),
                "put a space before it")
        .at(pair);
  }
  if (pair.key.find('"') != std::string::npos || pair.value.find('"') != std::string::npos) {
    Finding& finding =
        linter
            .report("quote-in-text", subject,
                    linter.is_map()
                        ? "the game cannot read a quote in a value, so it becomes an apostrophe"
                        : "a quote has ended a value early, and the rest is read as keys",
                    "use an apostrophe")
            .at(pair);
    if (linter.is_map() && pair.key.find('"') == std::string::npos) {
      finding.fixed_by(
          changing(pair, [](Pair& own) { std::ranges::replace(own.value, '"', '\''); }));
    }
  }
}

void check_backslashes(Linter& linter, const Subject& subject, const Pair& pair) {
  if (pair.value.find('\\') == std::string::npos || pair.key.starts_with('_')) return;
  const std::string key = to_lower(pair.key);
  const bool path =
      key == "noise" || key == "sky" || key == "map" || key == "nextmap" || key == "model";
  for (std::size_t at = 0; (at = pair.value.find('\\', at)) < pair.value.size() - 1; at += 2) {
    const char next = pair.value[at + 1];
    if (!path && (next == 'n' || next == '\\')) continue;
    Finding& finding =
        linter
            .report(
                "backslash-in-text", subject,
                fmt::format("the game drops the character after the backslash in {}",
                            in_quotes(pair.value)),
                path ? "use forward slashes" : "write \\n for a new line, or \\\\ for a backslash")
            .at(pair);
    if (path) {
      finding.fixed_by(
          changing(pair, [](Pair& own) { std::ranges::replace(own.value, '\\', '/'); }));
    }
    return;
  }
}

void check_spaces(Linter& linter, const Subject& subject, const Pair& pair) {
  const std::string_view written = pair.key_range.in(linter.level.document.text);
  if (written.size() < 3 || !written.starts_with('"')) return;
  const std::string_view inner = written.substr(1, written.size() - 2);
  if (trim(inner) == inner) return;
  Finding& finding =
      linter
          .report("key-spaces", subject,
                  fmt::format("the key {} has stray spaces", in_quotes(inner)), "remove them")
          .at(pair);
  // A map's keys are trimmed as they are read; a lump's must not land on a key that it has.
  if (linter.is_map() || !subject.entity.has(trim(inner))) {
    finding.fixed_by(changing(pair, [](Pair& own) {
      own.key = trim(std::string(own.key));
      own.respelt = true;
    }));
  }
}

void check_duplicate(Linter& linter, const Subject& subject, const Pair& pair) {
  const Pair& winner = *subject.entity.find(pair.key);
  if (&winner == &pair || pair.key.empty()) return;
  if (winner.value == pair.value) {
    Finding& finding = linter.report(
        "key-duplicate", subject,
        fmt::format("{} is set again on line {}, to the same value", pair.key, winner.line),
        "remove one");
    finding.at(pair).fixed_by(erasing(pair)).severity = Severity::kNote;
    return;
  }
  linter
      .report("key-duplicate", subject,
              fmt::format("{} {} is overruled by {} on line {}", pair.key, in_quotes(pair.value),
                          in_quotes(winner.value), winner.line),
              "remove one")
      .at(pair);
}

void check_number(Linter& linter, const Subject& subject, const Pair& pair) {
  const KeyType type = subject.is(trait::kLight) && equal_ignoring_case(pair.key, "_color")
                           ? KeyType::kVector
                           : type_of_key(pair.key);
  if (type == KeyType::kText || !linter.game.knows_key(pair.key)) return;
  if (type != KeyType::kVector && trim(pair.value).empty()) return;
  const std::vector<double> numbers = finite_numbers(pair.value);
  const bool comma = pair.value.find(',') != std::string::npos;
  std::string message = fmt::format("{} {} ", pair.key, in_quotes(pair.value));
  if (type == KeyType::kVector) {
    if (numbers.size() == 3) return;
    message += "is not three numbers";
  } else if (numbers.size() != 1) {
    if (subject.kind == nullptr) return;
    if (subject.is(trait::kLight) && equal_ignoring_case(pair.key, "delay")) {
      return;  // A falloff's name.
    }
    message += fmt::format("is not a number, and is read as {}",
                           format_number(*subject.entity.number(pair.key)));
  } else if (type == KeyType::kInteger && std::trunc(numbers[0]) != numbers[0]) {
    if (subject.kind == nullptr || subject.kind->spin.kind == Spin::Kind::kDoor) return;
    message +=
        fmt::format("must be whole, and is read as {}", format_number(std::trunc(numbers[0])));
  } else {
    return;
  }
  linter
      .report("number-malformed", subject, std::move(message),
              comma ? "use a decimal point, and spaces between numbers" : "correct it")
      .at(pair);
}

}  // namespace

void check_text(Linter& linter) {
  for (const Subject& subject : linter.subjects) {
    if (linter.is_map() && subject.is(trait::kCompileOnly)) continue;
    for (const Pair& pair : subject.entity.pairs) {
      check_length(linter, subject, pair);
      if (linter.is_map() && is_source_only_key(pair.key)) continue;
      check_marks(linter, subject, pair);
      check_backslashes(linter, subject, pair);
      check_spaces(linter, subject, pair);
      check_duplicate(linter, subject, pair);
      check_number(linter, subject, pair);
    }
  }
}

}  // namespace quatmap::entparse

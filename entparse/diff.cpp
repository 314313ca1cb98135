// Splices as a unified diff.
#include <fmt/core.h>

#include <algorithm>

#include "entparse/edit.h"

namespace quatmap::entparse {
namespace {

constexpr int kContext = 3;

/// The start of the line that is `lines` above the one that holds `at`.
std::size_t line_start(std::string_view text, std::size_t at, int lines = 0) {
  for (; at > 0; --at) {
    if (text[at - 1] == '\n' && lines-- == 0) break;
  }
  return at;
}

/// The place after `lines` more line ends.
std::size_t past_lines(std::string_view text, std::size_t at, int lines) {
  for (; lines > 0; --lines) at = std::min(text.find('\n', at), text.size() - 1) + 1;
  return at;
}

/// The same change, as splices of whole lines.
std::vector<Splice> by_lines(std::string_view text, std::span<const Splice> splices) {
  std::vector<Splice> changes;
  for (std::size_t i = 0; i < splices.size();) {
    const std::size_t begin = line_start(text, splices[i].range.begin);
    Splice change{{begin, begin}};
    std::size_t at = begin;
    do {
      change.text.append(Range{at, splices[i].range.begin}.in(text)).append(splices[i].text);
      at = splices[i].range.end;
      const bool whole =
          at > 0 && text[at - 1] == '\n' && (change.text.empty() || change.text.ends_with('\n'));
      if (at >= change.range.end) change.range.end = whole ? at : past_lines(text, at, 1);
    } while (++i < splices.size() && splices[i].range.begin < change.range.end);
    change.text += Range{at, change.range.end}.in(text);
    changes.push_back(std::move(change));
  }
  return changes;
}

/// Returns how many lines there were.
std::ptrdiff_t append_lines(std::string& out, char mark, std::string_view lines) {
  std::ptrdiff_t count = 0;
  for (; !lines.empty(); ++count) {
    const std::string_view line = lines.substr(0, past_lines(lines, 0, 1));
    out.append(1, mark).append(line);
    if (!line.ends_with('\n')) out += "\n\\ No newline at end of file\n";
    lines.remove_prefix(line.size());
  }
  return count;
}

}  // namespace

std::string to_diff(const Document& document, std::span<const Splice> splices) {
  if (splices.empty()) return {};
  const std::string_view text = document.text.c_str();
  const std::vector<Splice> changes = by_lines(text, splices);
  std::string diff = fmt::format("--- {0}\n+++ {0}\n", document.file);
  std::ptrdiff_t line = 1, growth = 0;
  std::size_t at = 0;
  for (std::size_t i = 0; i < changes.size();) {
    const std::size_t begin = line_start(text, changes[i].range.begin, kContext);
    line += std::ranges::count(Range{at, begin}.in(text), '\n');
    at = begin;
    std::string body;
    std::ptrdiff_t kept = 0, removed = 0, added = 0;
    do {
      kept += append_lines(body, ' ', Range{at, changes[i].range.begin}.in(text));
      removed += append_lines(body, '-', changes[i].range.in(text));
      added += append_lines(body, '+', changes[i].text);
      at = changes[i].range.end;
    } while (++i < changes.size() && changes[i].range.begin <= past_lines(text, at, 2 * kContext));
    const Range tail{at, past_lines(text, at, kContext)};
    kept += append_lines(body, ' ', tail.in(text));
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", line, kept + removed, line + growth,
                        kept + added, body);
    line += kept + removed;
    growth += added - removed;
    at = tail.end;
  }
  return diff;
}

}  // namespace quatmap::entparse

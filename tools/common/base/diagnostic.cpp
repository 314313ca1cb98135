#include "base/diagnostic.h"

#include <fmt/core.h>

#include <cmath>

#include "base/text.h"

namespace quatmap {

std::string_view name_of(Severity severity) {
  constexpr std::array kNames{"note", "warning", "error"};
  return kNames[static_cast<int>(severity)];
}

std::string full_message(const Diagnostic& diagnostic) {
  std::string place;
  const auto add = [&](const std::string& part) {
    place.append(place.empty() ? "" : ", ") += part;
  };
  if (diagnostic.entity) {
    add(std::string(trim(fmt::format("entity {} {}", *diagnostic.entity, diagnostic.classname))));
  }
  if (diagnostic.brush) add(fmt::format("brush {}", *diagnostic.brush));
  if (auto position = diagnostic.position) {
    for (double& coordinate : *position) coordinate = std::round(coordinate * 100) / 100;
    add("at " + format_numbers(*position));
  }
  std::string text = diagnostic.message;
  if (!place.empty()) text += fmt::format(" ({})", place);
  if (!diagnostic.mend.empty()) text += "; " + diagnostic.mend;
  return text;
}

std::string to_line(const Diagnostic& diagnostic, bool colour) {
  constexpr std::array kAnsiColours{36, 33, 31};
  std::string line = printable(diagnostic.where.file);
  if (diagnostic.where.line > 0) line += fmt::format(":{}", diagnostic.where.line);
  if (!line.empty()) line += ": ";
  const std::string_view severity = name_of(diagnostic.severity);
  line += colour ? fmt::format("\x1b[1;{}m{}\x1b[0m",
                               kAnsiColours[static_cast<int>(diagnostic.severity)], severity)
                 : std::string(severity);
  line += ": " + printable(full_message(diagnostic));
  if (!diagnostic.rule.empty()) line += fmt::format(" [{}]", diagnostic.rule);
  return line;
}

Diagnostic to_diagnostic(const InputError& error) {
  return {.severity = Severity::kError, .where = error.where(), .message = error.what()};
}

}  // namespace quatmap

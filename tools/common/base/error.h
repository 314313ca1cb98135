#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace quatmap {

struct Location {
  Location(std::string file = {}, int line = 0) : file(std::move(file)), line(line) {}

  std::string file;
  int line;  // From 1; 0 stands for the whole file.
};

/// Bad input, or a file that cannot be read or written. Programs print it and exit with 1.
class InputError : public std::runtime_error {
 public:
  InputError(Location where, const std::string& cause)
      : std::runtime_error(cause), where_(std::move(where)) {}

  [[nodiscard]] const Location& where() const { return where_; }

 private:
  Location where_;
};

/// A wrong command line. Programs print it and exit with 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace quatmap

// Little-endian binary records.
#pragma once

#include <bit>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.h"

namespace quatmap {

static_assert(std::endian::native == std::endian::little);

/// Reads fields in order, and throws InputError rather than pass the end.
class ByteReader {
 public:
  ByteReader(std::string_view bytes, std::string file) : bytes_(bytes), file_(std::move(file)) {}

  [[nodiscard]] std::size_t remaining() const { return bytes_.size() - at_; }

  void seek(std::size_t offset) {
    at_ = 0;
    take(offset);
  }

  std::string_view take(std::size_t count) {
    if (count > remaining()) fail("the file is cut short or damaged");
    at_ += count;
    return bytes_.substr(at_ - count, count);
  }

  template <class T>
  T read() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  /// A NUL-padded name in a field of `size` bytes.
  std::string_view name(std::size_t size) {
    const std::string_view field = take(size);
    return field.substr(0, field.find('\0'));
  }

  [[noreturn]] void fail(const std::string& cause) const { throw InputError({file_}, cause); }

 private:
  std::string_view bytes_;
  std::string file_;
  std::size_t at_ = 0;
};

template <class T>
void append_bytes(std::string& out, const T& value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// Appends as much of `name` as fits a NUL-terminated field of `size` bytes.
inline void append_name(std::string& out, std::string_view name, std::size_t size) {
  name = name.substr(0, size - 1);
  out.append(name).append(size - name.size(), '\0');
}

}  // namespace quatmap

#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace quatmap::bsp {

/// A square matrix of bits. Threads may write to different rows at once.
class BitMatrix {
 public:
  using Word = std::uint64_t;

  explicit BitMatrix(std::size_t size = 0)
      : size_(size), row_words_((size + 63) / 64), words_(size * row_words_) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<Word> row(std::size_t r) {
    return std::span(words_).subspan(r * row_words_, row_words_);
  }
  [[nodiscard]] std::span<const Word> row(std::size_t r) const {
    return std::span(words_).subspan(r * row_words_, row_words_);
  }
  [[nodiscard]] bool test(std::size_t r, std::size_t column) const {
    return (row(r)[column / 64] >> column % 64 & 1) != 0;
  }
  void set(std::size_t r, std::size_t column) { row(r)[column / 64] |= Word{1} << column % 64; }

  friend bool operator==(const BitMatrix&, const BitMatrix&) = default;

 private:
  std::size_t size_;
  std::size_t row_words_;
  std::vector<Word> words_;
};

}  // namespace quatmap::bsp

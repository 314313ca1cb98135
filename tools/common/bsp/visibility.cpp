#include "bsp/visibility.h"

#include <unordered_map>

#include "base/bytes.h"
#include "base/parallel.h"
#include "bsp/queries.h"

namespace quatmap::bsp {
namespace {

std::size_t row_bytes(const BitMatrix& matrix) { return (matrix.size() + 7) / 8; }

/// A zero byte is followed by the length of its run.
std::string compress(std::span<const std::byte> row) {
  std::string out;
  for (std::size_t i = 0; i < row.size();) {
    out += static_cast<char>(row[i]);
    const std::size_t start = i++;
    if (row[start] != std::byte{0}) continue;
    while (i < row.size() && i - start < 255 && row[i] == std::byte{0}) ++i;
    out += static_cast<char>(i - start);
  }
  return out;
}

}  // namespace

std::string encode_visibility(const BitMatrix& pvs, const BitMatrix& phs) {
  const std::vector<std::string> rows = parallel_map(2 * pvs.size(), [&](std::size_t i) {
    return compress(std::as_bytes((i % 2 == 0 ? pvs : phs).row(i / 2)).first(row_bytes(pvs)));
  });
  std::string header;
  std::string data;
  append_bytes(header, static_cast<int>(pvs.size()));
  // Equal rows share their bytes, which helps large maps under the engines' 1 MiB.
  std::unordered_map<std::string_view, std::size_t> offsets;
  for (const std::string& row : rows) {
    const auto [entry, is_new] = offsets.emplace(row, 4 + 4 * rows.size() + data.size());
    if (is_new) data += row;
    append_bytes(header, static_cast<int>(entry->second));
  }
  return header + data;
}

BitMatrix decode_visibility(const Bsp& bsp, Sense sense, const std::string& file) {
  if (bsp.visibility.empty()) return BitMatrix();
  ByteReader in(bsp.visibility, file);
  const int clusters = in.read<int>();
  if (clusters < cluster_count(bsp) || clusters > std::ssize(bsp.leaves) ||
      static_cast<std::size_t>(clusters) > in.remaining() / 8) {
    in.fail("the visibility lump does not match the leaves");
  }
  BitMatrix matrix(clusters);
  for (std::size_t cluster = 0; cluster < matrix.size(); ++cluster) {
    in.seek(4 + 8 * cluster + (sense == Sense::kHearing ? 4 : 0));
    in.seek(in.read<std::uint32_t>());
    const std::span<std::byte> row = std::as_writable_bytes(matrix.row(cluster));
    for (std::size_t i = 0; i < row_bytes(matrix);) {
      row[i] = in.read<std::byte>();
      i += row[i] == std::byte{0} ? in.read<std::uint8_t>() : 1;
    }
    if (clusters % 64 != 0) matrix.row(cluster).back() &= (BitMatrix::Word{1} << clusters % 64) - 1;
  }
  return matrix;
}

}  // namespace quatmap::bsp

#include "bsp/container.h"

#include <fmt/core.h>

#include "base/bytes.h"

namespace quatmap::bsp {
namespace {

constexpr int kVersion = 38;
constexpr std::size_t kHeaderBytes = 8 + 8 * kLumpCount;
constexpr std::size_t kExtensionNameBytes = 24;

struct Extent {
  std::uint32_t offset, size;
};

std::size_t aligned(std::size_t offset) { return (offset + 3) / 4 * 4; }

std::size_t size_bound(const Container& container) {
  std::size_t size = kHeaderBytes + 8;
  for (const std::string& lump : container.lumps) size += aligned(lump.size());
  for (const Extension& extension : container.extensions) {
    size += kExtensionNameBytes + sizeof(Extent) + aligned(extension.bytes.size());
  }
  return size;
}

}  // namespace

Container read_container(std::string_view bytes, const std::string& file) {
  ByteReader in(bytes, file);
  if (!bytes.starts_with("IBSP") && !bytes.starts_with("QBSP")) in.fail("not a Quake II BSP");
  Container container{.wide = in.take(4) == "QBSP"};
  if (const int version = in.read<int>(); version != kVersion) {
    in.fail(fmt::format("BSP version {} is not Quake II's {}", version, kVersion));
  }

  std::size_t end = kHeaderBytes;
  std::size_t total = 0;
  const auto read_lump = [&](std::string_view name) {
    const auto [offset, size] = in.read<Extent>();
    if (size == 0) return std::string();
    // Overlapping lumps could otherwise make a small file cost any amount of memory.
    total += size;
    if (std::max(total, std::size_t{offset} + size) > bytes.size()) {
      in.fail(fmt::format("the {} lump runs past the end of the file", name));
    }
    end = std::max(end, std::size_t{offset} + size);
    return std::string(bytes.substr(offset, size));
  };
  for (std::size_t i = 0; i < kLumpCount; ++i) container.lumps[i] = read_lump(kLumpNames[i]);

  if (!bytes.substr(std::min(aligned(end), bytes.size())).starts_with("BSPX")) return container;
  in.seek(aligned(end) + 4);
  for (auto count = in.read<std::uint32_t>(); count > 0; --count) {
    const std::string_view name = in.name(kExtensionNameBytes);
    container.extensions.push_back({std::string(name), read_lump(name)});
  }
  return container;
}

std::string write_container(const Container& container) {
  std::string out(kHeaderBytes, '\0');
  out.reserve(size_bound(container));
  const auto append_lump = [&](std::string& directory, const std::string& lump) {
    append_bytes(directory, Extent{static_cast<std::uint32_t>(out.size()),
                                   static_cast<std::uint32_t>(lump.size())});
    out += lump;
    out.resize(aligned(out.size()));
  };
  std::string header = container.wide ? "QBSP" : "IBSP";
  append_bytes(header, kVersion);
  for (const std::string& lump : container.lumps) append_lump(header, lump);
  out.replace(0, header.size(), header);
  if (container.extensions.empty()) return out;

  const std::size_t start = out.size();
  std::string directory = "BSPX";
  append_bytes(directory, static_cast<std::uint32_t>(container.extensions.size()));
  out.resize(start + 8 + container.extensions.size() * (kExtensionNameBytes + sizeof(Extent)));
  for (const Extension& extension : container.extensions) {
    append_name(directory, extension.name, kExtensionNameBytes);
    append_lump(directory, extension.bytes);
  }
  out.replace(start, directory.size(), directory);
  return out;
}

}  // namespace quatmap::bsp

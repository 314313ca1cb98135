#include <fmt/core.h>

#include <map>
#include <memory>

#include "assets/sources.h"
#include "base/text.h"
#include "bsp/io.h"
#include "cli/paths.h"
#include "entparse/workspace.h"
#include "quatmap/commands.h"
#include "quatmap/json.h"

namespace quatmap::driver {
namespace {

struct InfoOptions {
  entparse::SharedOptions shared;
  Path file;
  bool json = false;
};

struct LumpUse {
  std::string name;
  std::size_t bytes = 0;
};

struct TextureUse {
  int faces = 0;
  bool found = false;
};

struct Facts {
  std::string file;
  std::string_view format;
  std::vector<LumpUse> lumps;
  std::vector<bsp::Limit> limits;
  std::map<std::string, TextureUse> textures;
  std::vector<bsp::Verdict> verdicts;
};

Facts gather(const Path& file, const assets::Textures& textures) {
  Facts facts{to_utf8(file)};
  const bsp::Container container = bsp::read_container(read_file(file), facts.file);
  const bsp::Bsp bsp = bsp::decode(container, facts.file);
  facts.format = container.wide ? "QBSP" : "IBSP";
  for (std::size_t i = 0; i < bsp::kLumpCount; ++i) {
    facts.lumps.push_back({std::string(bsp::kLumpNames[i]), container.lumps[i].size()});
  }
  for (const auto& [name, bytes] : container.extensions) {
    facts.lumps.push_back({"BSPX " + name, bytes.size()});
  }
  for (const bsp::TexInfo& info : bsp.texinfos) {
    facts.textures[assets::asset_key(info.texture)].found = textures.info(info.texture).found;
  }
  for (const bsp::Face& face : bsp.faces) {
    ++facts.textures[assets::asset_key(bsp.texinfos[face.texinfo].texture)].faces;
  }
  facts.limits = bsp::engine_limits(bsp);
  facts.verdicts = bsp::engine_verdicts(bsp);
  return facts;
}

void print_json(const Facts& facts) {
  Json json{{"file", facts.file}, {"format", facts.format}};
  for (const char* list : {"lumps", "limits", "textures"}) json[list] = Json::array();
  for (const auto& [name, bytes] : facts.lumps) {
    json["lumps"].push_back({{"name", name}, {"bytes", bytes}});
  }
  for (const bsp::Limit& limit : facts.limits) {
    Json& entry = json["limits"].emplace_back(Json{{"name", limit.what}, {"used", limit.used}});
    for (std::size_t i = 0; i < bsp::kEngines.size(); ++i) {
      entry[bsp::kEngines[i]] = limit.most[i] == bsp::kNoLimit ? Json() : Json(limit.most[i]);
    }
  }
  for (const auto& [name, use] : facts.textures) {
    json["textures"].push_back({{"name", name}, {"faces", use.faces}, {"found", use.found}});
  }
  json["engines"] = to_json(facts.verdicts);
  fmt::print("{}", to_text(json));
}

void print_limits(const std::vector<bsp::Limit>& limits) {
  fmt::print("\n{:<34}{:>10}", "Limit", "used");
  for (const std::string_view engine : bsp::kEngines) fmt::print("{:>10}", engine);
  for (const bsp::Limit& limit : limits) {
    fmt::print("\n  {:<32}{:>10}", limit.what, limit.used);
    for (const std::size_t most : limit.most) {
      fmt::print("{:>10}", most == bsp::kNoLimit ? "-" : std::to_string(most));
    }
    if (limit.used > std::ranges::min(limit.most)) fmt::print("  over");
  }
  fmt::print("\n");
}

void print_text(const Facts& facts) {
  fmt::print("{}: {} version 38\n\n{:<34}{:>10}\n", printable(facts.file), facts.format, "Lump",
             "bytes");
  for (const auto& [name, bytes] : facts.lumps) {
    fmt::print("  {:<32}{:>10}\n", printable(name), bytes);
  }
  print_limits(facts.limits);
  fmt::print("\n{:<34}{:>10}\n", "Texture", "faces");
  for (const auto& [name, use] : facts.textures) {
    fmt::print("  {:<32}{:>10}{}\n", printable(name), use.faces, use.found ? "" : "  not found");
  }
  fmt::print("\nEngine\n");
  for (const bsp::Verdict& verdict : facts.verdicts) {
    fmt::print("  {:<10}{}\n", verdict.engine, verdict.loads() ? "loads" : "does not load");
    for (const std::string& obstacle : verdict.obstacles) fmt::print("    {}\n", obstacle);
    for (const std::string& caution : verdict.cautions) fmt::print("    but {}\n", caution);
  }
}

}  // namespace

void add_info_command(cli::Command& program) {
  const auto options = std::make_shared<InfoOptions>();
  cli::Command& command =
      program.subcommand("info", "Lists a BSP's lumps, limits and textures, and who loads it.");
  command.examples = "quatmap info maps/demo\nquatmap info --format json maps/demo.bsp";
  command.argument("MAP", options->file, "The .bsp, its .map or their stem");
  command.choice("format", options->json, {{"text", false}, {"json", true}}, "Default: text");
  command.flag("json", options->json, "Short for --format json");
  entparse::add_shared_options(command, options->shared);
  entparse::set_action(command, options->shared, [options] {
    const Path file = cli::bsp_file(options->file);
    const entparse::Workspace workspace(options->shared, file);
    (options->json ? print_json : print_text)(gather(file, workspace.textures));
    return 0;
  });
}

}  // namespace quatmap::driver

#include <fmt/core.h>

#include <memory>

#include "base/error.h"
#include "base/platform.h"
#include "base/text.h"
#include "editor_files.h"
#include "quatmap/commands.h"
#include "quatmap/json.h"

namespace quatmap::driver {
namespace {

namespace fs = std::filesystem;

struct SetupOptions {
  std::string editor;
  std::optional<Path> file;
};

/// An editor's file, or no text if there is none yet.
struct Settings {
  std::string text;
  std::string file;
};

std::string with_trenchbroom_profiles(const Settings& old, const std::string& program) try {
  const Json ours = Json::parse(kTrenchBroomProfiles);
  Json settings = trim(old.text).empty()
                      ? ours
                      : Json::parse(old.text, nullptr, true, /*ignore_comments=*/true);
  auto& profiles = settings.at("profiles").get_ref<Json::array_t&>();
  for (Json profile : ours["profiles"]) {
    for (Json& task : profile["tasks"]) {
      if (task.contains("tool")) task["tool"] = program;
    }
    const auto same = std::ranges::find_if(
        profiles, [&](const Json& other) { return other.at("name") == profile["name"]; });
    (same == profiles.end() ? profiles.emplace_back() : *same) = profile;
  }
  return to_text(settings);
} catch (const Json::exception& error) {
  throw InputError({old.file}, fmt::format("not a CompilationProfiles.cfg: {}", error.what()));
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  }
  return escaped;
}

/// The element that starts at `at`.
std::string_view build_element(std::string_view menu, std::size_t at) {
  constexpr std::string_view kEnd = "</build>";
  const std::size_t end = menu.find(kEnd, at);
  return end == std::string_view::npos ? "" : menu.substr(at, end + kEnd.size() - at);
}

/// Edits the text, so that the mapper's comments and layout stay.
std::string with_radiant_builds(const Settings& old, const std::string& program) {
  constexpr std::string_view kProgram = "\"quatmap\"";
  std::string menu(trim(old.text).empty() ? kRadiantMenu : old.text);
  if (menu.find("</project>") == std::string::npos) {
    throw InputError({old.file}, "not a build_menu.xml: it has no </project>");
  }
  for (std::size_t at = 0; (at = kRadiantMenu.find("<build ", at)) != std::string::npos; ++at) {
    std::string build(build_element(kRadiantMenu, at));
    build.replace(build.find(kProgram), kProgram.size(), fmt::format("\"{}\"", xml_text(program)));
    if (const auto same = menu.find(build.substr(0, build.find('>') + 1));
        same != std::string::npos) {
      menu.replace(same, build_element(menu, same).size(), build);
    } else {
      menu.insert(menu.rfind("</project>"), build + "\n");
    }
  }
  return menu;
}

void say(std::string_view what, const Path& file) {
  fmt::print("{} {}\n", what, printable(to_utf8(file)));
}

/// A mapper adds an include line to this file, so one that is there is left alone.
void write_definitions(const Path& file) {
  if (fs::exists(file)) return say("kept", file);
  write_file(file, kDefinitions);
  say("wrote", file);
}

int set_up(const SetupOptions& options) {
  enum Editor : std::size_t { kTrenchBroom, kRadiant, kFgd };
  const std::size_t editor = cli::index_of_choice(options.editor, "trenchbroom|radiant|fgd");
  const auto merged = [&](const Settings& old) {
    const std::u8string slashed = platform::program_path().generic_u8string();
    const std::string program(slashed.begin(), slashed.end());
    if (editor == kFgd) return std::string(kDefinitions);
    return (editor == kRadiant ? with_radiant_builds : with_trenchbroom_profiles)(old, program);
  };
  if (!options.file) {
    fmt::print("{}", merged({}));
    if (editor != kFgd) fmt::print(stderr, "`quatmap setup fgd` prints the entity definitions.\n");
    return 0;
  }

  constexpr std::array kFileNames{"CompilationProfiles.cfg", "build_menu.xml", "quatmap.fgd"};
  Path file = *options.file;
  if (!file.has_filename() || fs::is_directory(file)) file /= kFileNames[editor];
  const std::string old = fs::exists(file) ? read_file(file) : "";
  const std::string text = merged({old, to_utf8(file)});
  fs::create_directories(fs::absolute(file).parent_path());
  if (editor == kFgd) {
    write_definitions(file);
    return 0;
  }
  if (!old.empty() && old != text) {
    const Path backup = Path(file) += ".bak";
    write_file(backup, old);
    say("saved the old file as", backup);
  }
  write_file(file, text);
  say("wrote the profiles quatmap draft, normal and final to", file);
  write_definitions(file.parent_path() / kFileNames[kFgd]);
  return 0;
}

}  // namespace

void add_setup_command(cli::Command& program) {
  const auto options = std::make_shared<SetupOptions>();
  cli::Command& command =
      program.subcommand("setup", "Gives an editor draft, normal and final profiles, and an FGD.");
  command.examples =
      "quatmap setup trenchbroom ~/.TrenchBroom/games/Quake2/CompilationProfiles.cfg\n"
      "quatmap setup radiant > build_menu.xml\n"
      "quatmap setup fgd > quatmap.fgd";
  command.argument("EDITOR", options->editor, "trenchbroom, radiant, or fgd for the FGD alone");
  command.argument("[FILE]", options->file,
                   "The file to merge into, or its folder. Default: print");
  command.option("output", "FILE", options->file, "The same, as an option");
  command.action = [options] { return set_up(*options); };
}

}  // namespace quatmap::driver

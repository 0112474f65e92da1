// The helper asks libclang about translation units. A request is a line: `derive` or `outline`, and
// then for each unit a `;`, its dialect, its file and its arguments. Each word is percent-encoded.
#include <atomic>
#include <map>
#include <thread>

#include "outline.hpp"
#include "walker.hpp"

namespace {

using Words = std::vector<std::string>;

/** One request. Its units are read side by side. */
class Job {
 public:
  explicit Job(const std::string& line) {
    std::string word;
    for (size_t at = 0; at <= line.size(); at++) {
      const char sign = at < line.size() ? line[at] : ' ';
      if (sign == ';') {
        units_.emplace_back();
      } else if (sign == '%') {
        word += static_cast<char>(std::stoi(line.substr(at + 1, 2), nullptr, 16));
        at += 2;
      } else if (sign != ' ') {
        word += sign;
      } else if (!word.empty()) {
        (units_.empty() ? action_ : units_.back()).push_back(word);
        word.clear();
      }
    }
  }

  void run() {
    std::atomic<size_t> next{0};
    const auto work = [&] {
      Handle index = clang_createIndex(0, 0);
      for (size_t at = next++; at < units_.size(); at = next++) read(index, at);
      clang_disposeIndex(index);
    };
    std::vector<std::thread> others;
    const size_t count = std::min<size_t>(std::thread::hardware_concurrency(), units_.size());
    for (size_t at = 1; at < count; at++) others.emplace_back(work);
    work();
    for (std::thread& one : others) one.join();
  }

 private:
  void read(Handle index, size_t number) {
    const Words& words = units_[number];
    std::vector<const char*> arguments;
    for (size_t at = 2; at < words.size(); at++) arguments.push_back(words[at].c_str());
    Handle parsed = nullptr;
    clang_parseTranslationUnit2(index, words[1].c_str(), arguments.data(), static_cast<int>(arguments.size()), nullptr,
                                0, kRecordPreprocessing | kKeepGoing, &parsed);
    Row made = row("unit");
    made.number(static_cast<long long>(number));
    if (parsed != nullptr) {
      Unit unit(parsed, output_);
      const std::vector<const File*> files = filesOf(unit);
      std::vector<std::pair<const File*, const QuotedNames*>> scanned;
      Row ids;
      for (const File* file : files) {
        scanned.emplace_back(file, &scan(unit, *file, words[0]));
        ids.number(file->id);
      }
      Walker(unit, words[0].find('+') == std::string::npos).run(scanned);
      addDeadBranches(unit);
      if (action_[0] == "outline" && !files.empty()) addOutline(unit, *files[0]);
      made.list(ids).list(errorsOf(unit));
      clang_disposeTranslationUnit(parsed);
    }
    output_.add(made);
    output_.flush();
  }

  /** Those in the fixture, the main file first. */
  static std::vector<const File*> filesOf(Unit& unit) {
    std::vector<Handle> handles;
    const auto each = [](Handle file, Location*, unsigned, void* data) {
      static_cast<std::vector<Handle>*>(data)->push_back(file);
    };
    clang_getInclusions(unit.handle, each, static_cast<void*>(&handles));
    std::vector<const File*> files;
    std::unordered_set<Handle> seen;
    for (Handle handle : handles) {
      const File* file = unit.fileOf(handle);
      if (file->id >= 0 && seen.insert(handle).second) files.push_back(file);
    }
    return files;
  }

  /** Once for each dialect, since that decides which words are keywords. */
  const QuotedNames& scan(Unit& unit, const File& file, const std::string& dialect) {
    const std::lock_guard<std::mutex> lock(scanning_);
    const auto [found, isNew] = scanned_.try_emplace({file.id, dialect});
    if (isNew) found->second = Scanner(unit, file).run();
    return found->second;
  }

  static void addDeadBranches(Unit& unit) {
    Ranges* all = clang_getAllSkippedRanges(unit.handle);
    for (unsigned at = 0; at < all->count; at++) {
      const Place start = unit.placeOf(clang_getRangeStart(all->ranges[at]));
      const Place end = unit.placeOf(clang_getRangeEnd(all->ranges[at]));
      if (start.isOwn()) unit.output.add(rowAt("dead", start).number(end.offset));
    }
    clang_disposeSourceRangeList(all);
  }

  static Row errorsOf(Unit& unit) {
    Row errors;
    const unsigned count = clang_getNumDiagnostics(unit.handle);
    for (unsigned at = 0; at < count; at++) {
      Handle diagnostic = clang_getDiagnostic(unit.handle, at);
      if (clang_getDiagnosticSeverity(diagnostic) >= kErrorSeverity) {
        const Place place = unit.placeOf(clang_getDiagnosticLocation(diagnostic));
        Row error;
        error.number(place.file->id).number(place.offset).word(take(clang_getDiagnosticSpelling(diagnostic)));
        error.word(take(clang_getDiagnosticCategoryText(diagnostic)));
        errors.list(error.word(take(clang_getDiagnosticOption(diagnostic, nullptr))));
      }
      clang_disposeDiagnostic(diagnostic);
    }
    return errors;
  }

  Words action_;
  std::vector<Words> units_;
  Output output_;
  std::mutex scanning_;
  std::map<std::pair<int, std::string>, QuotedNames> scanned_;
};

}  // namespace

int main() {
  std::string line;
  for (int sign = std::getchar(); sign != EOF; sign = std::getchar()) {
    if (sign != '\n') {
      line += static_cast<char>(sign);
      continue;
    }
    Job(line).run();
    printLine("\"done\"");
    line.clear();
  }
}

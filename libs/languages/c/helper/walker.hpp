// Walks the parts of a unit that are in the fixture, and tells what each name there means.
#pragma once

#include "entities.hpp"
#include "implied.hpp"
#include "lexer.hpp"

class Walker {
 public:
  Walker(Unit& unit, bool isC) : unit_(unit), entities_(unit, isC) {}

  void run(const std::vector<std::pair<const File*, const QuotedNames*>>& files) {
    for (const auto& [file, quoted] : files) {
      for (const auto& [offset, names] : *quoted) {
        for (const Quoted& one : names) macros_.try_emplace(one.name);
      }
    }
    const Scope top;
    forChildren(clang_getTranslationUnitCursor(unit_.handle), [&](Cursor cursor) {
      if (cursor.kind == Kind::MacroDefinition) addMacro(cursor);
      visit(cursor, top, {});
    });
    for (const Mention& one : mentions_) resolve(one);
    for (const auto& [file, quoted] : files) {
      for (const auto& [offset, names] : *quoted) resolveQuoted({file, offset}, names);
    }
    implied_.forEach([&](Cursor site, Cursor target) {
      const Place place = unit_.placeOf(clang_getCursorLocation(site));
      if (place.isOwn()) unit_.output.add(rowAt("link", place).word("call").list(Row().number(entities_.idOf(target))));
    });
    entities_.finish();
  }

 private:
  /** What the cursors above tell of a name. */
  struct Context {
    std::string_view role;
    Kind parent = Kind::Block;
    /** The location of the function that the call around it calls. */
    unsigned called = 0;
  };

  struct Mention {
    Cursor cursor;
    Context context;
  };

  /** The system has thousands, so only those that a quoted name asks for are kept. */
  void addMacro(Cursor cursor) {
    const String name = clang_getCursorSpelling(cursor);
    if (const auto found = macros_.find(clang_getCString(name)); found != macros_.end()) found->second.push_back(cursor);
    clang_disposeString(name);
  }

  void visit(Cursor cursor, const Scope& scope, Context context) {
    const Kind kind = cursor.kind;
    const bool isDeclaration = clang_isDeclaration(kind) != 0 || kind == Kind::Label || kind == Kind::MacroDefinition;
    if (isDeclaration || clang_isPreprocessing(kind) != 0) {
      const Place place = unit_.expansionOf(clang_getCursorLocation(cursor));
      if (!place.isOwn()) return;
      if (kind == Kind::MacroDefinition) liveMacros_.insert(keyOf(place));
      // A type that is declared inside a declaration comes once beside it, and once below it.
      if (isClass(kind) && !walked_.insert(cursor.data[0]).second) return;
    }
    if (kind == Kind::Inclusion) return include(cursor);
    if (isMention(kind)) mentions_.push_back({cursor, context});
    implied_.note(cursor, scope);

    if (kind == Kind::BaseSpecifier) context.role = "inherit";
    if (kind == Kind::UsingDeclaration || kind == Kind::UsingDirective) context.role = "import";
    if (kind == Kind::Call) context.called = clang_getCursorLocation(clang_getCursorReferenced(cursor)).number;
    context.parent = kind;
    const Scope declared = isDeclaration ? entities_.declare(cursor, scope) : Scope{};
    const Scope& inside = isDeclaration ? declared : scope;
    forChildren(cursor, [&](Cursor child) {
      visit(child, inside, context);
      // What follows the base's own name are its template arguments.
      if (kind == Kind::BaseSpecifier && child.kind == Kind::TemplateRef) context.role = "";
    });
  }

  static bool isMention(Kind kind) {
    return (kind >= Kind::TypeRef && kind <= Kind::VariableRef && kind != Kind::BaseSpecifier) ||
           kind == Kind::NameExpr || kind == Kind::MemberExpr || kind == Kind::Call || kind == Kind::SizeOfPack ||
           kind == Kind::MacroExpansion;
  }

  static unsigned long long keyOf(Place place) {
    return static_cast<unsigned long long>(place.file->id) << 32U | place.offset;
  }

  void include(Cursor cursor) {
    Handle included = clang_getIncludedFile(cursor);
    const int target = included == nullptr ? Entities::kUnknown : unit_.fileOf(included)->id;
    const Place place = unit_.placeOf(clang_getCursorLocation(cursor));
    unit_.output.add(rowAt("include", place).word(take(clang_getCursorSpelling(cursor))).number(target));
  }

  static bool isAssigned(std::string_view next, Kind parent) {
    const size_t length = std::min(next.find_first_not_of("+-*/%&|^<>"), next.size());
    if (parent == Kind::CompoundAssignment) return length > 0 && next.substr(length, 1) == "=";
    if (parent == Kind::Unary) return next.substr(0, 2) == "++" || next.substr(0, 2) == "--";
    return (parent == Kind::Binary || parent == Kind::Call) && next.substr(0, 1) == "=" && next.substr(0, 2) != "==";
  }

  static std::string_view roleOf(const Mention& one, Cursor target, Place place, size_t length) {
    const Kind kind = one.cursor.kind;
    const std::string_view next = place.after(length);
    const bool isQualifier = next.substr(0, 2) == "::";
    if (!one.context.role.empty() && !isQualifier) return one.context.role;
    if (kind == Kind::NamespaceRef) return "read";
    if (kind == Kind::TypeRef || kind == Kind::TemplateRef) return "type";
    if (kind == Kind::MemberRef) return next.substr(0, 1) == ")" ? "read" : "write";
    if (kind == Kind::MacroExpansion) return clang_Cursor_isMacroFunctionLike(target) != 0 ? "call" : "read";
    if (kind == Kind::Call || next.substr(0, 1) == "(" || (next.substr(0, 1) == "<" && isFunction(target.kind)))
      return "call";
    const std::string_view before = place.file->text.substr(place.offset < 2 ? 0 : place.offset - 2, 2);
    return isAssigned(next, one.context.parent) || isAssigned(before, one.context.parent) ? "write" : "read";
  }

  void resolve(const Mention& one) {
    const Cursor cursor = one.cursor;
    const Location location = clang_getCursorLocation(cursor);
    Cursor target = clang_getCursorReferenced(cursor);
    Row ids;
    if (cursor.kind == Kind::OverloadedRef) {
      const unsigned count = clang_getNumOverloadedDecls(cursor);
      for (unsigned at = 0; at < count; at++) ids.number(entities_.idOf(target = clang_getOverloadedDecl(cursor, at)));
      if (count == 0) return;
    } else if (clang_isInvalid(target.kind) == 0 && target.kind != Kind::OverloadedRef) {
      ids.number(entities_.idOf(target));
    } else if (cursor.kind == Kind::MacroExpansion) {
      ids.number(Entities::kExternal);
      target = cursor;
    } else {
      return;
    }
    if (cursor.kind != Kind::MacroExpansion) link(one, target, ids);
    if (cursor.kind == Kind::Call && target.kind != Kind::Constructor) return;

    const std::string name = take(clang_getCursorSpelling(target));
    const std::string_view word = firstWord(name);
    Place place{};
    if (word == "operator" || unit_.findWord(location, word, place) != Spelling::Written || !place.isOwn()) return;
    const std::string_view how = cursor.kind == Kind::MacroExpansion ? "macro"
                                 : cursor.kind == Kind::Call         ? "constructor"
                                 : cursor.kind == Kind::OverloadedRef ? "overloads"
                                                                      : "name";
    unit_.output.add(rowAt("use", place).word(roleOf(one, target, place, word.size())).word(how).list(ids));
  }

  /** What the linker would have to find. It counts where a macro is used, not where that is written. */
  void link(const Mention& one, Cursor target, const Row& ids) {
    const bool isCall = one.cursor.kind == Kind::Call || one.cursor.kind == Kind::OverloadedRef;
    const bool isValue = !isCall && target.kind == Kind::Variable && clang_getCursorLinkage(target) == kExternalLinkage;
    const bool isCallee = !isCall && clang_getCursorLocation(target).number == one.context.called;
    if (one.context.role == "import" || !(isValue || (isFunction(target.kind) && !isCallee))) return;
    const Place place = unit_.placeOf(clang_getCursorLocation(one.cursor));
    const std::string_view how = one.cursor.kind == Kind::OverloadedRef ? "overloads" : isCall ? "call" : "value";
    if (place.isOwn()) unit_.output.add(rowAt("link", place).word(how).list(ids));
  }

  /** Such a name means a macro if the unit has one definition of it. Of several, order would decide. */
  void resolveQuoted(Place owner, const std::vector<Quoted>& names) {
    for (const Quoted& one : names) {
      const auto found = macros_.find(one.name);
      const bool isLive = one.offset == owner.offset || liveMacros_.count(keyOf(owner)) > 0;
      if (!isLive || found->second.size() != 1) continue;
      const Cursor macro = found->second[0];
      const bool takesArguments = clang_Cursor_isMacroFunctionLike(macro) != 0;
      if (takesArguments && !one.isCalled) continue;
      Row made = rowAt("use", {owner.file, one.offset});
      made.word(takesArguments && one.offset != owner.offset ? "call" : "read").word("macro");
      unit_.output.add(made.list(Row().number(entities_.idOf(macro))));
    }
  }

  Unit& unit_;
  Entities entities_;
  ImpliedCalls implied_;
  std::vector<Mention> mentions_;
  std::unordered_set<const void*> walked_;
  std::unordered_set<unsigned long long> liveMacros_;
  std::unordered_map<std::string_view, std::vector<Cursor>> macros_;
};

// The part of libclang's stable interface that the helper calls. It is declared here, since the
// library comes with Clang on most systems, and its headers do not.
#pragma once

#include <cstddef>

enum class Kind : int {
  UnexposedDecl = 1, Struct = 2, Union = 3, Class = 4, Enum = 5, Field = 6, EnumConstant = 7,
  Function = 8, Variable = 9, Parameter = 10, Typedef = 20, Method = 21, Namespace = 22,
  LinkageSpec = 23, Constructor = 24, Destructor = 25, Conversion = 26, TypeParameter = 27,
  ValueParameter = 28, TemplateParameter = 29, FunctionTemplate = 30, ClassTemplate = 31,
  PartialSpecialization = 32, NamespaceAlias = 33, UsingDirective = 34, UsingDeclaration = 35,
  TypeAlias = 36, TypeRef = 43, BaseSpecifier = 44, TemplateRef = 45, NamespaceRef = 46,
  MemberRef = 47, LabelRef = 48, OverloadedRef = 49, VariableRef = 50, NameExpr = 101,
  MemberExpr = 102, Call = 103, Unary = 112, Binary = 114, CompoundAssignment = 115,
  Delete = 135, SizeOfPack = 143, Label = 201, Block = 202, RangeLoop = 225, MacroDefinition = 501, MacroExpansion = 502,
  Inclusion = 503, AliasTemplate = 601, Concept = 604,
};

enum class TokenKind : int { Punctuation, Keyword, Identifier, Literal, Comment };

constexpr int kExternalLinkage = 4;
constexpr int kErrorSeverity = 3;
constexpr int kContinue = 1;
constexpr unsigned kRecordPreprocessing = 0x01;
constexpr unsigned kKeepGoing = 0x200;

using Handle = void*;

struct String { const void* data; unsigned flags; };
struct Cursor { Kind kind; int extra; const void* data[3]; };
struct Type { int kind; void* data[2]; };
/** `number` is the same for two places of one unit only if they are the same place. */
struct Location { const void* data[2]; unsigned number; };
struct Range { const void* data[2]; unsigned begin; unsigned end; };
struct Ranges { unsigned count; Range* ranges; };
struct Token { unsigned numbers[4]; void* data; };

extern "C" {
const char* clang_getCString(String);
void clang_disposeString(String);

Handle clang_createIndex(int, int);
void clang_disposeIndex(Handle);
int clang_parseTranslationUnit2(Handle, const char*, const char* const*, int, void*, unsigned, unsigned, Handle*);
void clang_disposeTranslationUnit(Handle);
void clang_getInclusions(Handle, void (*)(Handle, Location*, unsigned, void*), void*);
Ranges* clang_getAllSkippedRanges(Handle);
void clang_disposeSourceRangeList(Ranges*);

String clang_getFileName(Handle);
const char* clang_getFileContents(Handle, Handle, size_t*);
Location clang_getLocationForOffset(Handle, Handle, unsigned);
void clang_getFileLocation(Location, Handle*, unsigned*, unsigned*, unsigned*);
void clang_getExpansionLocation(Location, Handle*, unsigned*, unsigned*, unsigned*);
Range clang_getRange(Location, Location);
Location clang_getRangeStart(Range);
Location clang_getRangeEnd(Range);

void clang_tokenize(Handle, Range, Token**, unsigned*);
void clang_disposeTokens(Handle, Token*, unsigned);
TokenKind clang_getTokenKind(Token);
Range clang_getTokenExtent(Handle, Token);
Location clang_getTokenLocation(Handle, Token);

unsigned clang_getNumDiagnostics(Handle);
Handle clang_getDiagnostic(Handle, unsigned);
void clang_disposeDiagnostic(Handle);
int clang_getDiagnosticSeverity(Handle);
Location clang_getDiagnosticLocation(Handle);
String clang_getDiagnosticSpelling(Handle);
String clang_getDiagnosticCategoryText(Handle);
String clang_getDiagnosticOption(Handle, String*);

Cursor clang_getTranslationUnitCursor(Handle);
unsigned clang_visitChildren(Cursor, int (*)(Cursor, Cursor, void*), void*);
unsigned clang_isDeclaration(Kind);
unsigned clang_isInvalid(Kind);
unsigned clang_isPreprocessing(Kind);
unsigned clang_isInvalidDeclaration(Cursor);
unsigned clang_isCursorDefinition(Cursor);
unsigned clang_Cursor_isMacroFunctionLike(Cursor);
int clang_Cursor_hasVarDeclExternalStorage(Cursor);
int clang_getCursorLinkage(Cursor);
String clang_getCursorSpelling(Cursor);
String clang_getCursorUSR(Cursor);
Location clang_getCursorLocation(Cursor);
Range clang_getCursorExtent(Cursor);
Cursor clang_getCursorReferenced(Cursor);
Cursor clang_getCursorDefinition(Cursor);
Cursor clang_getCanonicalCursor(Cursor);
Cursor clang_getCursorSemanticParent(Cursor);
Cursor clang_getSpecializedCursorTemplate(Cursor);
Kind clang_getTemplateCursorKind(Cursor);
unsigned clang_getNumOverloadedDecls(Cursor);
Cursor clang_getOverloadedDecl(Cursor, unsigned);
void clang_getOverriddenCursors(Cursor, Cursor**, unsigned*);
void clang_disposeOverriddenCursors(Cursor*);
Handle clang_getIncludedFile(Cursor);
Type clang_getCursorType(Cursor);
Type clang_getCanonicalType(Type);
Type clang_getPointeeType(Type);
Cursor clang_getTypeDeclaration(Type);
String clang_getTypeSpelling(Type);
}

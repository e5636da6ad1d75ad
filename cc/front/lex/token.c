#include "cc/front/lex/token.h"

const char *token_kind_text(TokenKind kind) {
    static const char *const texts[] = {
#define TOKEN(id, description) description,
#define PUNCTUATOR(id, spelling) spelling,
#include "cc/front/lex/tokens.def"
#undef TOKEN
#undef PUNCTUATOR
    };
    return texts[kind];
}

const char *token_text(const Token *token) {
    if (token->name && token->kind != TOKEN_EMBED)
        return token->name->text;
    if (token->flags & TOKEN_DIGRAPH) {
        switch (token->kind) {
        case TOKEN_LBRACKET: return "<:";
        case TOKEN_RBRACKET: return ":>";
        case TOKEN_LBRACE: return "<%";
        case TOKEN_RBRACE: return "%>";
        case TOKEN_HASH: return "%:";
        case TOKEN_HASH_HASH: return "%:%:";
        default: break;
        }
    }
    return token_kind_text((TokenKind)token->kind);
}

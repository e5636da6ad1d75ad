// The syntax of `asm`: statements, labels on declarations, and text at file scope.
#include "cc/front/parse/parser.h"

static const char *parse_text(Parser *parser) {
    const char *text = attribute_string(parser->sema, parse_string(parser), "the text of 'asm'");
    return text ? text : "";
}

static void parse_operand(Parser *parser, CAsm *assembly, bool is_output) {
    CAsmOperand operand = {0};
    Token name;
    if (parser_accept(parser, TOKEN_LBRACKET) && parser_expect_name(parser, &name)) {
        operand.name = name.name;
        parser_expect(parser, TOKEN_RBRACKET);
    }
    operand.loc = parser->token.loc;
    operand.constraint = parse_text(parser);
    SourceLoc open = parser->token.loc;
    parser_expect(parser, TOKEN_LPAREN);
    operand.expr = parse_expression(parser);
    parser_close(parser, TOKEN_RPAREN, open);
    stmt_add_asm_operand(parser->sema, assembly, operand, is_output);
}

typedef enum { PART_OUTPUTS, PART_INPUTS, PART_CLOBBERS, PART_LABELS } AsmPart;

static void parse_item(Parser *parser, CAsm *assembly, AsmPart part) {
    Token name;
    if (part == PART_CLOBBERS) {
        const char *clobber = parse_text(parser);
        vec_push(parser->sema->arena, &assembly->clobbers, clobber);
    } else if (part != PART_LABELS) {
        parse_operand(parser, assembly, part == PART_OUTPUTS);
    } else if (parser_expect_name(parser, &name)) {
        CLabel *label = stmt_use_label(parser->sema, &name);
        vec_push(parser->sema->arena, &assembly->labels, label);
    }
}

Stmt *parse_asm_statement(Parser *parser) {
    Stmt *stmt = stmt_new(parser->sema, STMT_ASM, parser->token.loc);
    CAsm *assembly = stmt->assembly = NEW(parser->sema->arena, CAsm);
    bool is_goto = false;
    parser_advance(parser);
    for (;;) {
        if (parser_accept_keyword(parser, KEYWORD_VOLATILE))
            assembly->is_volatile = true;
        else if (parser_accept_keyword(parser, KEYWORD_GOTO))
            is_goto = true;
        else if (!parser_accept_keyword(parser, KEYWORD_INLINE))
            break;
    }
    SourceLoc open = parser->token.loc;
    parser_expect(parser, TOKEN_LPAREN);
    assembly->text = parse_text(parser);
    assembly->is_basic = !parser_at(parser, TOKEN_COLON);
    unsigned last = is_goto ? PART_LABELS : PART_CLOBBERS;
    for (unsigned part = PART_OUTPUTS; part <= last && parser_accept(parser, TOKEN_COLON); part++) {
        if (parser_at(parser, TOKEN_COLON) || parser_at(parser, TOKEN_RPAREN))
            continue;
        do
            parse_item(parser, assembly, (AsmPart)part);
        while (parser_accept(parser, TOKEN_COMMA));
    }
    assembly->is_volatile |= is_goto || assembly->outputs.count == 0;
    parser_close(parser, TOKEN_RPAREN, open);
    parser_expect_semicolon(parser, "'asm'");
    return stmt;
}

void parse_file_asm(Parser *parser) {
    FileAsm text = {.loc = parser->token.loc};
    parser_advance(parser);
    parser_expect(parser, TOKEN_LPAREN);
    text.text = parse_text(parser);
    parser_expect(parser, TOKEN_RPAREN);
    parser_expect_semicolon(parser, "'asm'");
    text.definitions_before = parser->sema->unit->definitions.count;
    vec_push(parser->sema->arena, &parser->sema->unit->file_asms, text);
}

void parse_asm_label(Parser *parser, Attributes *attributes) {
    if (!parser_accept_keyword(parser, KEYWORD_ASM))
        return;
    parser_expect(parser, TOKEN_LPAREN);
    attribute_set_asm_label(parser->sema, attributes, parse_string(parser));
    parser_expect(parser, TOKEN_RPAREN);
}

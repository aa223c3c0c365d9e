#include <string.h>

#include "render/markdown_parts.h"
#include "render/markup.h"
#include "render/text_parts.h"
#include "report/reading.h"

/* In bytes. They keep the root cause's section, which always stays, from filling the digest. */
#define MOST_EVIDENCE 3000
#define MOST_FIXES 4000
#define LONGEST_ID 60
#define STACK_INDENT 2

static void add_id(struct text *out, const json_t *finding)
{
    const char *id = get_string(finding, "id");
    if (*id && strlen(id) <= LONGEST_ID && !id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        text_addf(out, "`%s`", id);
    else
        markup_words(out, id, LONGEST_ID);
}

static void add_heading(struct digest *digest, struct text *out, const json_t *report,
                        const json_t *finding)
{
    const json_t *cause = finding_cause(report, finding);
    text_add(out, finding_is_root(report, finding) ? "### " : "#### As a result: ");
    digest_words(digest, out, get_string(finding, "title"));
    text_add(out, "\n\nFinding ");
    add_id(out, finding);
    text_add(out, ": ");
    digest_words(digest, out, finding_weight(report, finding));
    if (cause) {
        text_add(out, "; follows from ");
        add_id(out, cause);
    }
    text_add(out, ".\n\n");
}

static void add_evidence(struct digest *digest, struct text *out, const json_t *evidence)
{
    size_t start = out->length;
    FOR_EACH (line, evidence) {
        if (out->length - start > MOST_EVIDENCE) {
            text_addf(out, "- (%zu more cut)\n", json_array_size(evidence) - line_index);
            digest->long_texts++;
            break;
        }
        text_add(out, "- ");
        digest_words(digest, out, string_of(line));
        text_add(out, "\n");
    }
    text_add(out, out->length > start ? "\n" : "");
}

static void add_fix(struct digest *digest, struct text *out, const json_t *report,
                    const json_t *fix)
{
    text_add(out, string_is(fix, "tried", "failed") ? "Tried, and did not help: "
                  : has(fix, "tried")               ? "**Fix (tried, and it works):** "
                                                    : "**Fix:** ");
    AUTO_FREE char *seen = array_join(get(fix, "seen"), " ");
    digest_words(digest, out, get_string(fix, "text"));
    text_add(out, "\n\n");
    AUTO_FREE char *pasted = command_to_paste(report, fix, true);
    AUTO_TEXT struct text command = {0};
    page_add(&(struct page){.out = &command, .style = &FULL_STYLE}, "%s", pasted);
    if (command.length)
        markup_block(out, "sh", text_view(&command));
    if (*seen) {
        digest_words(digest, out, seen);
        text_add(out, "\n\n");
    }
}

/* A fix is whole or absent, since half a command is worse than none. What was tried in vain comes
 * last, and saves a maintainer from asking for it. */
static void add_fixes(struct digest *digest, struct text *out, const json_t *report,
                      const json_t *finding)
{
    size_t start = out->length;
    size_t cut = 0;
    for (int in_vain = 0; in_vain < 2; in_vain++) {
        FOR_EACH (fix, get(finding, "fixes")) {
            if (in_vain ? !string_is(fix, "tried", "failed")
                        : !fix_is_advised(report, finding, fix))
                continue;
            AUTO_TEXT struct text one = {0};
            add_fix(digest, &one, report, fix);
            bool fits = out->length - start + one.length <= MOST_FIXES;
            text_add(out, fits ? text_view(&one) : "");
            cut += !fits;
        }
    }
    digest->long_texts += cut > 0;
    if (cut)
        text_addf(out, "(%zu fix%s cut)\n\n", cut, cut == 1 ? "" : "es");
}

void markdown_finding(struct digest *digest, const json_t *report, const json_t *finding,
                      enum finding_role role)
{
    AUTO_TEXT struct text section = {0};
    add_heading(digest, &section, report, finding);
    add_evidence(digest, &section, get(finding, "evidence"));
    add_fixes(digest, &section, report, finding);
    enum rank rank = role == ROOT_CAUSE             ? RANK_VERDICT
                     : get_flag(finding, "ignored") ? RANK_NOTES
                                                    : RANK_FINDINGS;
    size_t owner = digest_add(digest, (struct digest_place){rank, "findings", DIGEST_NO_OWNER},
                              text_view(&section));
    rank = role != OTHER_FINDING ? RANK_CAUSE_DETAILS
           : rank == RANK_NOTES  ? RANK_TABLES
                                 : RANK_DETAILS;
    AUTO_TEXT struct text stack = {0};
    text_crash(&(struct page){.out = &stack, .style = &FULL_STYLE}, get(finding, "crash"),
               STACK_INDENT);
    digest_add_lines(digest, (struct digest_place){rank, "stacks", owner}, "Stack",
                     text_view(&stack));
    AUTO_TEXT struct text output = {0};
    struct page page = {.out = &output, .style = &FULL_STYLE};
    AUTO_STRINGS struct strings lines = strings_split(get_string(finding, "output"), "\n");
    FOR_EACH_STRING (line, lines) {
        page_add(&page, "%s", line);
        page_end_line(&page);
    }
    digest_add_lines(digest, (struct digest_place){rank, "outputs", owner}, "Output",
                     text_view(&output));
}

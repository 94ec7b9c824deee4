//! Dialogs that are a few words and a choice.

use std::path::PathBuf;

use egui::{Context, ScrollArea};

use super::modal::{answer_buttons, modal};
use crate::editor::state::actions::{exporting, keeping, library, locating_ffmpeg, reload, saving, session};
use crate::editor::state::wording::file_name;
use crate::editor::state::{Departure, FilePurpose, PendingQuestion, Studio};
use crate::runtime::Problem;

#[derive(Clone, Copy)]
enum Answer {
    Accept,
    /// Changes nothing, so it is what Escape gives.
    Decline,
    Discard,
}

struct QuestionText {
    title: String,
    body: String,
    /// The usual one is first.
    answers: &'static [(Answer, &'static str)],
}

/// Returns the question while it has no answer.
pub(super) fn ask(ctx: &Context, studio: &mut Studio, question: PendingQuestion) -> Option<PendingQuestion> {
    let text = text_of(studio, &question);
    let answer = modal(ctx, &text.title, 400.0, Answer::Decline, |ui| {
        ScrollArea::vertical()
            .max_height(320.0)
            .show(ui, |ui| ui.label(text.body));
        answer_buttons(ui, text.answers)
    });
    let Some(answer) = answer else { return Some(question) };
    match (question, answer) {
        (PendingQuestion::Exported { .. }, Answer::Accept) => exporting::show_file(studio),
        (PendingQuestion::Unsaved(departure), Answer::Accept) => saving::save(studio, Some(departure)),
        (PendingQuestion::Unsaved(departure), Answer::Discard) => session::leave_now(studio, departure),
        (PendingQuestion::InUse { item, .. }, Answer::Accept) => library::delete_now(studio, &item),
        (PendingQuestion::Conflict(change), Answer::Accept) => reload::take_theirs(studio, *change),
        (PendingQuestion::Conflict(change), _) => reload::keep_mine(studio, *change),
        (PendingQuestion::Recover(recovered), Answer::Accept) => session::recover(studio, &recovered),
        (PendingQuestion::Recover(recovered), Answer::Discard) => session::discard_recovered(studio, &recovered),
        (PendingQuestion::Comments { mut save, .. }, Answer::Accept) => {
            save.may_drop_comments = true;
            saving::save_as(studio, save);
        }
        (PendingQuestion::ChangedOutside { mut save, changed }, Answer::Accept) => {
            save.may_replace.extend(changed);
            saving::save_as(studio, save);
        }
        (PendingQuestion::QuitDuringExport, Answer::Discard) => session::leave_if_saved(studio, Departure::Quit),
        (PendingQuestion::Unpack { pack, folder }, Answer::Accept) => session::open_unpacked(studio, &pack, &folder),
        (PendingQuestion::RemoveKept(entry), Answer::Accept) => keeping::remove_now(studio, &entry),
        (PendingQuestion::Ffmpeg { .. }, Answer::Accept) => studio.dialogs.ask_for_file(FilePurpose::Ffmpeg),
        (PendingQuestion::Ffmpeg { .. }, Answer::Discard) => locating_ffmpeg::forget_choice(studio),
        _ => {}
    }
    None
}

fn about_comments(files: &[PathBuf]) -> String {
    let note = |name| format!("{name} has comments. The old file will be kept as {name}.bak.");
    let notes: Vec<String> = files.iter().map(|file| note(file_name(file))).collect();
    notes.join("\n")
}

fn about_outside_changes(files: &[PathBuf]) -> String {
    let note = |name| format!("{name} was changed outside Kinetype. If you replace it, it is kept as {name}.bak.");
    let notes: Vec<String> = files.iter().map(|file| note(file_name(file))).collect();
    notes.join("\n")
}

fn about_unreadable_copies(problems: &[Problem]) -> String {
    let mut paragraphs: Vec<String> = problems.iter().map(Problem::to_string).collect();
    let advice = "Kinetype keeps a recovery copy that it cannot read. Move or delete it to end this notice.";
    paragraphs.push(advice.to_owned());
    paragraphs.join("\n\n")
}

fn text_of(studio: &Studio, question: &PendingQuestion) -> QuestionText {
    use Answer::{Accept, Decline, Discard};
    match question {
        PendingQuestion::Notice { title, text } => QuestionText {
            title: title.clone(),
            body: text.clone(),
            answers: &[(Accept, "OK")],
        },
        PendingQuestion::Exported { title, text } => QuestionText {
            title: title.clone(),
            body: text.clone(),
            answers: &[(Decline, "Done"), (Accept, "Show file")],
        },
        PendingQuestion::Unsaved(_) => QuestionText {
            title: format!("Save the changes to {}?", studio.document.name()),
            body: "They will be lost if you do not.".to_owned(),
            answers: &[(Accept, "Save"), (Decline, "Cancel"), (Discard, "Don't save")],
        },
        PendingQuestion::InUse { item, places } => {
            let name = item.name(studio.document.project());
            let lines: Vec<String> = places.iter().map(|place| format!("  •  {place}")).collect();
            QuestionText {
                title: format!("The {} \"{name}\" is in use", item.noun()),
                body: format!("It is used in:\n{}", lines.join("\n")),
                answers: &[(Decline, "Keep it"), (Accept, "Delete anyway")],
            }
        }
        PendingQuestion::Conflict(change) => QuestionText {
            title: format!("{} was changed outside Kinetype", file_name(&change.file)),
            body: "You have unsaved edits here too. If you take theirs, Undo brings yours back.".to_owned(),
            answers: &[(Decline, "Keep mine"), (Accept, "Take theirs")],
        },
        PendingQuestion::Recover(recovered) => {
            let name = &recovered.work().name;
            QuestionText {
                title: "Recover unsaved work?".to_owned(),
                body: format!("Kinetype stopped before the changes to {name} were saved."),
                answers: &[(Accept, "Recover"), (Decline, "Later"), (Discard, "Discard")],
            }
        }
        PendingQuestion::UnreadableCopies(problems) => QuestionText {
            title: "Some unsaved work cannot be recovered".to_owned(),
            body: about_unreadable_copies(problems),
            answers: &[(Accept, "OK")],
        },
        PendingQuestion::Comments { commented, .. } => QuestionText {
            title: "Saving drops comments".to_owned(),
            body: about_comments(commented),
            answers: &[(Accept, "Save"), (Decline, "Cancel")],
        },
        PendingQuestion::ChangedOutside { changed, .. } => {
            let names: Vec<String> = changed.iter().map(|file| file_name(file)).collect();
            QuestionText {
                title: format!("Replace {}?", names.join(" and ")),
                body: about_outside_changes(changed),
                answers: &[(Decline, "Cancel"), (Accept, "Replace")],
            }
        }
        PendingQuestion::RemoveKept(entry) => QuestionText {
            title: format!("Remove \"{}\" from the gallery?", entry.kept.title()),
            body: "Projects that use it keep their own copies. Undo cannot bring it back.".to_owned(),
            answers: &[(Decline, "Keep it"), (Accept, "Remove")],
        },
        PendingQuestion::Unpack { pack, folder } => QuestionText {
            title: format!("Unpack {}?", file_name(pack)),
            body: format!(
                "To be edited, its project, fonts and other files go into a new folder beside it, {}. The pack stays as it is.",
                file_name(folder)
            ),
            answers: &[(Accept, "Unpack and open"), (Decline, "Cancel")],
        },
        PendingQuestion::Ffmpeg { text } => QuestionText {
            title: "Locate ffmpeg".to_owned(),
            body: text.clone(),
            answers: match studio.settings.ffmpeg {
                Some(_) => &[
                    (Accept, "Choose a file…"),
                    (Decline, "Close"),
                    (Discard, "Forget my choice"),
                ],
                None => &[(Accept, "Choose a file…"), (Decline, "Close")],
            },
        },
        PendingQuestion::QuitDuringExport => QuestionText {
            title: "Quit during the export?".to_owned(),
            body: "An export is still running. If you quit now, it will not be finished.".to_owned(),
            answers: &[(Decline, "Keep exporting"), (Discard, "Stop it and quit")],
        },
    }
}

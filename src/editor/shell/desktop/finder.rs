//! Files that the Finder opens with Kinetype. They come in an Apple Event, at launch too, and never as arguments.
//!
//! An application delegate would be told of them, but winit 0.30 panics if its own is replaced. So the event gets a
//! handler. That must be set as launching is about to finish: after AppKit's own, and before the first event.

use objc2::rc::Retained;
use objc2::runtime::NSObject;
use objc2::{AnyThread, DefinedClass, define_class, msg_send, sel};
use objc2_app_kit::NSApplicationWillFinishLaunchingNotification;
use objc2_foundation::{NSAppleEventDescriptor, NSAppleEventManager, NSNotification, NSNotificationCenter};

use crate::editor::state::OpenedFiles;

const CORE_EVENT_CLASS: u32 = u32::from_be_bytes(*b"aevt");
const OPEN_DOCUMENTS: u32 = u32::from_be_bytes(*b"odoc");
const DIRECT_OBJECT: u32 = u32::from_be_bytes(*b"----");
const LIST_TYPE: u32 = u32::from_be_bytes(*b"list");

/// Listens for as long as it lives.
pub(crate) struct FinderListener(Retained<Handler>);

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and this one has no `Drop`.
    #[unsafe(super(NSObject))]
    #[name = "KinetypeOpenDocumentsHandler"]
    #[ivars = OpenedFiles]
    struct Handler;

    impl Handler {
        #[unsafe(method(willFinishLaunching:))]
        fn will_finish_launching(&self, _: &NSNotification) {
            let events = NSAppleEventManager::sharedAppleEventManager();
            let method = sel!(openDocuments:withReply:);
            // SAFETY: the method takes an event and a reply, and the listener removes the handler before it frees it.
            unsafe {
                events.setEventHandler_andSelector_forEventClass_andEventID(
                    self,
                    method,
                    CORE_EVENT_CLASS,
                    OPEN_DOCUMENTS,
                );
            }
        }

        #[unsafe(method(openDocuments:withReply:))]
        fn open_documents(&self, event: &NSAppleEventDescriptor, _: Option<&NSAppleEventDescriptor>) {
            add_files(event, self.ivars());
        }
    }
);

fn add_files(event: &NSAppleEventDescriptor, files: &OpenedFiles) {
    let documents = event.paramDescriptorForKeyword(DIRECT_OBJECT);
    // A lone file need not come in a list.
    let Some(list) = documents.and_then(|documents| documents.coerceToDescriptorType(LIST_TYPE)) else {
        return;
    };
    for number in 1..=list.numberOfItems() {
        let address = list.descriptorAtIndex(number).and_then(|item| item.fileURLValue());
        if let Some(file) = address.and_then(|address| address.to_file_path()) {
            files.add(file);
        }
    }
}

impl FinderListener {
    /// Call it before the event loop runs.
    pub fn start(files: OpenedFiles) -> Self {
        let handler = Handler::alloc().set_ivars(files);
        // SAFETY: this is NSObject's own `init`.
        let handler: Retained<Handler> = unsafe { msg_send![super(handler), init] };
        // SAFETY: the method takes a notification, and the listener removes the observer before it frees it.
        unsafe {
            NSNotificationCenter::defaultCenter().addObserver_selector_name_object(
                &handler,
                sel!(willFinishLaunching:),
                Some(NSApplicationWillFinishLaunchingNotification),
                None,
            );
        }
        Self(handler)
    }
}

impl Drop for FinderListener {
    fn drop(&mut self) {
        let events = NSAppleEventManager::sharedAppleEventManager();
        events.removeEventHandlerForEventClass_andEventID(CORE_EVENT_CLASS, OPEN_DOCUMENTS);
        // SAFETY: this is the observer that was added.
        unsafe { NSNotificationCenter::defaultCenter().removeObserver(&self.0) };
    }
}

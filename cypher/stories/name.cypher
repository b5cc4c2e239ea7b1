// Keep each of $names on the document whose words it is made of, so that it goes when that document does.
UNWIND $names AS name
MATCH (document:Document {key: name.key})
SET document.story_label = name.label, document.story_texts = name.texts

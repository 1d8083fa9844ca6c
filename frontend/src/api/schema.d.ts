// Generated from the Python source by `make types`. Do not edit.

export interface paths {
    "/api/v1/clips": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Clips
         * @description Your own clips, newest first.
         */
        get: operations["replayer_sharing_api_clips_list_clips"];
        put?: never;
        /**
         * Make Clip
         * @description Makes a clip. The run's manager may, and so may anyone signed in if the run is public.
         */
        post: operations["replayer_sharing_api_clips_make_clip"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_sharing_api_clips_get_clip"];
        put?: never;
        post?: never;
        /**
         * Remove Clip
         * @description Deletes a clip. Its maker may, and so may whoever manages its run.
         */
        delete: operations["replayer_sharing_api_clips_remove_clip"];
        options?: never;
        head?: never;
        /**
         * Change Clip
         * @description Edits a clip, whose link stays the same. A narrower range gets a new poster.
         */
        patch: operations["replayer_sharing_api_clips_change_clip"];
        trace?: never;
    };
    "/api/v1/clips/{clip}/blobs/{digest}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Blob
         * @description One version of a file. `name` is what to call it, and decides its type.
         */
        get: operations["clips_get_blob"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/chat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["clips_list_chat"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Events
         * @description What happened in the world. `entry` is the tool call behind it, where that is certain.
         */
        get: operations["clips_list_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/explanation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Explanation
         * @description Events, actions and their tool calls, holds, names, highlights, summary and firsts.
         */
        get: operations["clips_get_explanation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/export.html": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Clip File
         * @description One file that plays from disk.
         */
        get: operations["replayer_sharing_api_downloads_download_clip_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/export.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Clip
         * @description A static site, as are the other archives.
         */
        get: operations["replayer_sharing_api_downloads_download_clip"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["clips_list_files"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/files/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["clips_get_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/manifest": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Manifest
         * @description The hour's content in outline, and the pieces in which the websocket sends it.
         */
        get: operations["clips_get_manifest"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/overview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Overview
         * @description Movement, idle stretches, actions, chat and file versions, from start to end.
         */
        get: operations["clips_get_overview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/poster": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Supply Poster
         * @description Gives a clip that `needs_poster` one. Does nothing if it has one, or has been edited.
         */
        put: operations["replayer_sharing_api_clips_supply_poster"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/state": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get State
         * @description Every entity as of the last recorded row at or before `t`.
         */
        get: operations["clips_get_state"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/tracks/{entity}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Track
         * @description A sample for each change of one entity's pose. A null pose means that it is gone.
         */
        get: operations["clips_get_track"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/tracks/{entity}.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Track
         * @description The same track as CSV. A row has only a time while the entity is gone.
         */
        get: operations["clips_download_track"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/transcript": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Entries
         * @description Long text is cut, and then `cut` is true.
         */
        get: operations["clips_list_entries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/transcript/{entry}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["clips_get_entry"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/{clip}/transcript/{entry}/images/{index}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["clips_get_image"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/clips/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Clip
         * @description Previews a clip without storing it. For an hour, its id works wherever a clip's does.
         */
        post: operations["replayer_sharing_api_clips_preview_clip"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/feeds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Open Feed
         * @description Begins a live run, or resumes yours of the same name. Says what the server has of it.
         */
        post: operations["replayer_live_remote_api_open_feed"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/feeds/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send Batch
         * @description The body is new rows and bytes, as MessagePack. Sending it twice does no harm.
         */
        post: operations["replayer_live_remote_api_send_batch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/galleries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Galleries
         * @description Your own galleries, newest first.
         */
        get: operations["replayer_sharing_api_galleries_list_galleries"];
        put?: never;
        post: operations["replayer_sharing_api_galleries_make_gallery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/galleries/{gallery}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_sharing_api_galleries_get_gallery"];
        put?: never;
        post?: never;
        /**
         * Remove Gallery
         * @description Deletes a gallery, but not its clips.
         */
        delete: operations["replayer_sharing_api_galleries_remove_gallery"];
        options?: never;
        head?: never;
        patch: operations["replayer_sharing_api_galleries_change_gallery"];
        trace?: never;
    };
    "/api/v1/galleries/{gallery}/export.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_sharing_api_downloads_download_gallery"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Live Edition
         * @description Of one run, or of all that you can see. It is cheap, so it can be asked often.
         */
        get: operations["replayer_live_api_live_edition"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/measures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_runs_measures_api_list_measures"];
        put?: never;
        /**
         * Save Measure
         * @description Takes either `search`, or `query` and `column`.
         */
        post: operations["replayer_runs_measures_api_save_measure"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/measures/{measure}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["replayer_runs_measures_api_delete_measure"];
        options?: never;
        head?: never;
        patch: operations["replayer_runs_measures_api_rename_measure"];
        trace?: never;
    };
    "/api/v1/measures/{measure}/figures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Measure
         * @description As one of the `measures` of the run's `figures`, or 400 with the cause.
         */
        get: operations["replayer_runs_measures_api_read_measure"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/notes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Tag Places
         * @description Puts a note on every place, or on none. Your note there with the same text gains the tags.
         */
        post: operations["replayer_notes_api_tag_places"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/notes/{note}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Note
         * @description Its author may delete a note. Whoever manages the run may delete a shared one.
         */
        delete: operations["replayer_notes_api_delete_note"];
        options?: never;
        head?: never;
        /**
         * Change Note
         * @description Its author may edit a note, share it, or stop sharing it.
         */
        patch: operations["replayer_notes_api_change_note"];
        trace?: never;
    };
    "/api/v1/posts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Posts
         * @description Your own posts, the last saved first.
         */
        get: operations["replayer_posts_api_list_posts"];
        put?: never;
        /**
         * Make Post
         * @description Makes a post, which is private until it is published.
         */
        post: operations["replayer_posts_api_make_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_posts_api_get_post"];
        put?: never;
        post?: never;
        delete: operations["replayer_posts_api_delete_post"];
        options?: never;
        head?: never;
        /**
         * Save Post
         * @description Saves the draft. Answers 409, and changes nothing, if it is no longer at `revision`.
         */
        patch: operations["replayer_posts_api_save_post"];
        trace?: never;
    };
    "/api/v1/posts/{post}/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Changes
         * @description The published blocks whose data has changed since.
         */
        get: operations["replayer_posts_api_list_changes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}/export.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Post
         * @description The published post as a static site, or with `plain` as Markdown with pictures.
         *
         *     Its author gets the draft if it is not published, or with `draft`.
         */
        get: operations["replayer_exports_api_download_post"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}/links": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add Link
         * @description Adds one of our links at the end, on a line of its own.
         */
        post: operations["replayer_posts_api_add_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}/pictures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Paste Picture
         * @description Stores a picture. Readers get it once the published text shows it.
         */
        post: operations["replayer_posts_api_paste_picture"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Post
         * @description This text as the post's article, without saving it.
         */
        post: operations["replayer_posts_api_preview_post"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}/publication": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Publish Post
         * @description Publishes the draft to anyone with its link, in place of any earlier publication.
         */
        put: operations["replayer_posts_api_publish_post"];
        post?: never;
        delete: operations["replayer_posts_api_unpublish_post"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}/shares": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Shares
         * @description All that publishing the draft would give its readers, besides its text.
         */
        get: operations["replayer_posts_api_list_shares"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}/undrawn": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Undrawn
         * @description The post's clips that have no poster yet. A server without a browser cannot draw them.
         */
        get: operations["replayer_posts_api_list_undrawn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Versions
         * @description Newest first. To restore one, save its text with `keep`.
         */
        get: operations["replayer_posts_api_list_versions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/posts/{post}/versions/{revision}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_posts_api_get_version"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_runs_api_list_runs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["replayer_runs_api_remove_run"];
        options?: never;
        head?: never;
        /**
         * Change Run
         * @description Renames a run, or changes who may see it. Its name, and so its links, stay.
         */
        patch: operations["replayer_runs_api_change_run"];
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_replay_api_get_hour"];
        put?: never;
        post?: never;
        /**
         * Delete Hour
         * @description Deletes the hour, its notes and clips, and its agent or run if that has no other hour.
         */
        delete: operations["replayer_organizing_api_delete_hour"];
        options?: never;
        head?: never;
        /**
         * Move Hour
         * @description Moves the hour with its notes and clips. What is not given stays the same.
         */
        patch: operations["replayer_organizing_api_move_hour"];
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/blame/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Blame
         * @description When each line first appeared. Its `t` is null when only the hour is known.
         *
         *     A reworded line dates from its first wording, and lists them all in `wordings`.
         */
        get: operations["replayer_file_history_api_list_blame"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/blobs/{digest}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Blob
         * @description One version of a file. `name` is what to call it, and decides its type.
         */
        get: operations["hours_get_blob"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/chat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["hours_list_chat"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Events
         * @description What happened in the world. `entry` is the tool call behind it, where that is certain.
         */
        get: operations["hours_list_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/explanation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Explanation
         * @description Events, actions and their tool calls, holds, names, highlights, summary and firsts.
         */
        get: operations["hours_get_explanation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/export.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_sharing_api_downloads_download_hour"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["hours_list_files"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/files/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["hours_get_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/manifest": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Manifest
         * @description The hour's content in outline, and the pieces in which the websocket sends it.
         */
        get: operations["hours_get_manifest"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/notes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_notes_api_list_hour_notes"];
        put?: never;
        /**
         * Add Note
         * @description Adds a note. On a shared server, anyone who is signed in and sees the run may.
         */
        post: operations["replayer_notes_api_add_note"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/overview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Overview
         * @description Movement, idle stretches, actions, chat and file versions, from start to end.
         */
        get: operations["hours_get_overview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/state": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get State
         * @description Every entity as of the last recorded row at or before `t`.
         */
        get: operations["hours_get_state"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/title": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_notes_api_get_title"];
        /**
         * Set Title
         * @description Whoever manages the run may title an hour. All who see the run see the title.
         */
        put: operations["replayer_notes_api_set_title"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/tracks/{entity}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Track
         * @description A sample for each change of one entity's pose. A null pose means that it is gone.
         */
        get: operations["hours_get_track"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/tracks/{entity}.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Track
         * @description The same track as CSV. A row has only a time while the entity is gone.
         */
        get: operations["hours_download_track"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/transcript": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Entries
         * @description Long text is cut, and then `cut` is true.
         */
        get: operations["hours_list_entries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/transcript/{entry}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["hours_get_entry"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/{hour}/transcript/{entry}/images/{index}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["hours_get_image"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/history/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get History
         * @description The lines of one version, by default the last, and those removed until then.
         *
         *     `version`, `added` and `removed` are places in `versions`, from 0. A line has a `call` if that
         *     is better known than its version's, and `wordings` if it was reworded.
         */
        get: operations["replayer_file_history_api_get_history"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/{agent}/hours": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Agent
         * @description Deletes an agent's hours, notes and clips, and its run if that has no other agent.
         */
        delete: operations["replayer_organizing_api_delete_agent"];
        options?: never;
        head?: never;
        /**
         * Move Agent
         * @description Moves all of an agent's hours, which keep their numbers. This also renames an agent.
         */
        patch: operations["replayer_organizing_api_move_agent"];
        trace?: never;
    };
    "/api/v1/runs/{run}/agents.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Agents
         * @description For each measure and agent: its hours together, its median and mean hour, and its share.
         */
        get: operations["replayer_runs_api_download_agents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/alerts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Alerts
         * @description What is worth a look, in a live run or a finished one.
         */
        get: operations["replayer_alerts_api_list_alerts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/budget": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Set Budget
         * @description Sets your own budget for each agent of the run. Passing it is reported, and stops nothing.
         */
        put: operations["replayer_alerts_api_set_budget"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/builds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_story_api_list_builds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/chat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_story_api_list_run_chat"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/contents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Contents
         * @description The hours that the run's owner can move or delete, and the runs that they can go to.
         */
        get: operations["replayer_organizing_api_get_contents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Run Events
         * @description Every event, once however many agents shared its island.
         */
        get: operations["replayer_story_api_list_run_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/export.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Run
         * @description With `notes`, it carries the hours' titles and the notes that you see.
         */
        get: operations["replayer_exports_api_download_run"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/figures": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Figures
         * @description Each built-in measure and tag: for each hour, each agent, each hour number and in all.
         */
        get: operations["replayer_runs_api_read_figures"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/figures.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Figures
         * @description Every measure of each hour. A cell is empty where the hour has no record of it.
         *
         *     So that a column adds up, what belongs to a shared island is in the first of its rows alone.
         */
        get: operations["replayer_runs_api_download_figures"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/hours": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_runs_api_list_hours"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/hours.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Hours
         * @description Every hour of the run, or of a range such as `11-30`, with a column for each of its stats.
         */
        get: operations["replayer_runs_api_download_hours"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/notes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Notes
         * @description A run's notes, by agent, hour and moment.
         */
        get: operations["replayer_notes_api_list_notes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/speakers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Speakers
         * @description How many chat messages each speaker sent, the most first.
         */
        get: operations["replayer_story_api_list_speakers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/story": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Story
         * @description Each hour in its agent's words, with what was measured.
         *
         *     Choosing an agent keeps those who shared its island too.
         */
        get: operations["replayer_story_api_list_story"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/tables.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Tables
         * @description A Parquet file for each table. `hours` is a range such as `11-30`.
         */
        get: operations["replayer_tables_api_download_tables"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/tags": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Count Tags
         * @description How many notes have each tag, in each hour that has any.
         */
        get: operations["replayer_notes_api_count_tags"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/runs/{run}/tools.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download Tools
         * @description The calls to each tool in each hour, and the part of them that subagents made.
         */
        get: operations["replayer_runs_api_download_tools"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Hits
         * @description By run, hour and moment. `highlights` are ranges of `snippet`, in code points.
         */
        get: operations["replayer_search_api_list_hits"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/search/counts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Count Hits
         * @description The number of hits in each hour in scope, and those hours' tools, speakers and files.
         *
         *     `heard` is the part of `count` that a person, or an agent outside the scope, said or did.
         */
        get: operations["replayer_search_api_count_hits"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/search/moments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Moments
         * @description The distinct moments of the first 10,000 hits, to mark on an hour's timeline.
         */
        get: operations["replayer_search_api_list_moments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sql": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Run Sql
         * @description Runs a query over the runs that you may see. On a shared server it needs an account.
         */
        post: operations["replayer_tables_api_run_sql"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sql/answer.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_tables_api_download_answer_csv"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sql/answer.parquet": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_tables_api_download_answer_parquet"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sql/schema": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Schema
         * @description Every table and column, example queries, and the limits on a query.
         */
        get: operations["replayer_tables_api_read_schema"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Uploads
         * @description Your uploads of the last day, newest first.
         */
        get: operations["replayer_uploads_api_list_uploads"];
        put?: never;
        /**
         * Begin Upload
         * @description The server picks what it needs. `missing` names those files by their place in your list.
         */
        post: operations["replayer_uploads_api_begin_upload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["replayer_uploads_api_get_upload"];
        put?: never;
        post?: never;
        /**
         * Discard Upload
         * @description Stops the upload and removes its files. Hours that it has imported stay.
         */
        delete: operations["replayer_uploads_api_discard_upload"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["replayer_uploads_api_cancel_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads/{id}/files/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Send Part
         * @description The body is up to `part_size` of the file's bytes. Sending a part twice does no harm.
         */
        put: operations["replayer_uploads_api_send_part"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["replayer_uploads_api_retry_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads/{id}/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start Import
         * @description If the stage is still `receiving`, send what is `missing` and ask again.
         */
        post: operations["replayer_uploads_api_start_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * Access
         * @description Who may open the run, and what this visitor may do with it.
         */
        Access: {
            /**
             * Link
             * @description The run's address, with its key if it is unlisted.
             */
            link: string;
            may_clip: boolean;
            may_manage: boolean;
            personal: boolean;
            signed_in: boolean;
            title: string;
            visibility: components["schemas"]["Visibility"];
        };
        ActionItem: {
            data: unknown;
            player: string;
            t: number;
            type: string;
        };
        AddedLink: {
            /**
             * Caption
             * @default
             */
            caption?: string;
            url: string;
        };
        Address: {
            agent: string;
            hour: number;
            run: string;
        };
        AgentFigure: {
            mean: number | null;
            median: number | null;
            partial?: boolean;
            share: number | null;
            value: number | null;
        };
        AgentFile: {
            agent: string;
            hours: components["schemas"]["HourLength"][];
            path: string;
            run: string;
            versions: components["schemas"]["Revision"][];
        };
        AgentHours: {
            hours: number[];
            name: string;
            /**
             * Title
             * @description The name as the agent's files spell it.
             */
            title?: string;
            url: string;
        };
        AgentLink: {
            name: string;
            /**
             * Title
             * @description The name as the agent's files spell it.
             */
            title?: string;
            url: string;
        };
        AgentMove: {
            /**
             * Agent
             * @description An agent of that run, or a name for a new one.
             * @default
             */
            agent?: string;
            /**
             * New Run
             * @description The title of a run to make, in place of `run`.
             * @default
             */
            new_run?: string;
            /**
             * Run
             * @description Another run of yours.
             * @default
             */
            run?: string;
        };
        AgentRows: {
            hours: components["schemas"]["HourRow"][];
            label: string;
            name: string;
            url: string;
        };
        Alert: {
            agent: string;
            hour: number;
            /**
             * Id
             * @description Stays the same while a live hour grows.
             */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "tool" | "idle" | "failing" | "soul" | "record" | "budget";
            t: number;
            /**
             * Text
             * @description A sentence that begins with the agent's name.
             */
            text: string;
            /**
             * Url
             * @description The path of the replay, at that moment.
             */
            url: string;
        };
        Answer: {
            columns: string[];
            rows: unknown[][];
            /**
             * Truncated
             * @description Whether rows were left out, to keep within the limits.
             */
            truncated: boolean;
            /**
             * Types
             * @description DuckDB's name for the type of each column.
             */
            types: string[];
        };
        /**
         * Arrangement
         * @description Blocks that were put together, and stood from `t` to `end`.
         */
        Arrangement: {
            box: [
                [
                    number,
                    number,
                    number
                ],
                [
                    number,
                    number,
                    number
                ]
            ];
            end: number;
            entities: number[];
            t: number;
            /**
             * View
             * @enum {string}
             */
            view: "above" | "side";
        };
        BatchReceipt: {
            /**
             * Accepted
             * @description False if the server lacks what came before. Open the feed again to learn what it has.
             */
            accepted: boolean;
            /**
             * Errors
             * @description The latest files that could not be followed, and why.
             */
            errors: string[];
        };
        BlamedWording: {
            after_gap: boolean;
            entry: number | null;
            hour: number;
            t: number | null;
            text: string;
            url: string;
        };
        BlameLine: {
            after_gap: boolean;
            entry: number | null;
            hour: number;
            t: number | null;
            text: string;
            url: string;
            wordings: components["schemas"]["BlamedWording"][];
        };
        /**
         * Breakdown
         * @description One measure in detail. Its lists follow the run's `hours`, `agents` and `columns`.
         */
        Breakdown: {
            agents: components["schemas"]["AgentFigure"][];
            columns: components["schemas"]["Combined"][];
            /**
             * Combination
             * @description What `value` is, as a heading.
             * @enum {string}
             */
            combination: "Total" | "Overall" | "Largest";
            definition: string;
            /**
             * Group
             * @enum {string}
             */
            group: "Activity" | "Idling" | "World" | "Memory" | "Tokens" | "Cost" | "Tags" | "Saved";
            hours: (number | null)[];
            key: string;
            label: string;
            mean: number | null;
            median: number | null;
            partial?: boolean;
            /**
             * Partial Hours
             * @description Places in `hours`.
             */
            partial_hours: number[];
            /**
             * Unit
             * @enum {string}
             */
            unit: "count" | "share" | "bytes" | "seconds" | "metres" | "dollars" | "number";
            value: number | null;
        };
        /**
         * BudgetItem
         * @description For each agent, over all its hours.
         */
        BudgetItem: {
            dollars: number | null;
            tokens: number | null;
            /**
             * Unpriced
             * @description The run's tokens that have no price, and so do not count towards `dollars`.
             */
            unpriced: string;
        };
        BuildFilter: {
            /**
             * Agent
             * @default
             */
            agent?: string;
            /**
             * Hour
             * @description An hour's number.
             * @default
             */
            hour?: string;
            /**
             * Order
             * @default time
             * @enum {string}
             */
            order?: "time" | "size";
        };
        Call: {
            entry: number;
            t: number;
            url: string;
        };
        /**
         * CallEffect
         * @description What one tool call certainly did, from its first action until all effects were over.
         */
        CallEffect: {
            actions: number[];
            end: number;
            entities: number[];
            entry: number;
            events: number[];
            t: number;
            text: string;
        };
        /**
         * CarriedNote
         * @description A note as a clip or an export shows it.
         */
        CarriedNote: {
            author: string;
            end: number | null;
            entry: number | null;
            file: string | null;
            line: number | null;
            /**
             * Model
             * @description The model that wrote it.
             */
            model: string | null;
            model_labelled: boolean;
            /**
             * T
             * @description Null for a note on the whole hour.
             */
            t: number | null;
            tags: string[];
            text: string;
        };
        Cell: {
            agent: string;
            hour: number;
            summary: string;
        };
        ChangedBlock: {
            block: string;
            title: string;
        };
        ChatFilter: {
            /**
             * Agent
             * @description Keeps what was said on this agent's islands.
             * @default
             */
            agent?: string;
            /**
             * Hour
             * @description An hour's number.
             * @default
             */
            hour?: string;
            /**
             * Speaker
             * @description An agent's name in addresses, or a person's name.
             * @default
             */
            speaker?: string;
        };
        ChatItem: {
            name: string;
            /**
             * Player
             * @description The speaker's player id.
             */
            player: string;
            t: number;
            text: string;
        };
        ClipAddress: {
            clip: string;
        };
        ClipEdit: {
            camera?: ("follow" | "orbit" | "eyes" | "top") | null;
            /**
             * End
             * @description A time past the hour's end means that end.
             */
            end?: number | null;
            /**
             * Marks
             * @description What to draw over the island, as a replay page's query string. Only `diagram`, `show`, `entity`, `trail`, `aims` and `ruler` are kept.
             */
            marks?: string | null;
            /**
             * Notes
             * @description The notes that you see in it. Off by default.
             */
            notes?: boolean | null;
            pose?: string | null;
            /**
             * Poster
             * @description A JPEG or PNG, as base64 or a data URL.
             */
            poster?: string | null;
            /**
             * Refresh
             * @description Also share what imports have added to its range.
             * @default false
             */
            refresh?: boolean;
            speed?: number | null;
            start?: number | null;
            title?: string | null;
            /**
             * Transcript
             * @description On by default.
             */
            transcript?: boolean | null;
            /**
             * Untimed Files
             * @description Also file versions whose time is not known. Off by default.
             */
            untimed_files?: boolean | null;
            /**
             * Workspace
             * @description Off by default.
             */
            workspace?: boolean | null;
        };
        ClipFilter: {
            agent?: string | null;
            hour?: number | null;
            /**
             * Others
             * @description Instead, those that others made of runs you manage.
             * @default false
             */
            others?: boolean;
            run?: string | null;
        };
        /**
         * ClipItem
         * @description What anyone with the link is told.
         */
        ClipItem: {
            agent: string;
            agent_title: string;
            /**
             * Camera
             * @enum {string}
             */
            camera: "follow" | "orbit" | "eyes" | "top";
            embed_html: string;
            embed_url: string;
            end: number;
            hour: number;
            id: string;
            /**
             * Marks
             * @description What is drawn over the island, as a replay page's query string.
             */
            marks: string;
            notes: boolean;
            pose: string;
            poster_url: string;
            speed: number;
            start: number;
            title: string;
            transcript: boolean;
            untimed_files: boolean;
            url: string;
            workspace: boolean;
        };
        ColumnSchema: {
            description: string;
            name: string;
            /**
             * Type
             * @description DuckDB's name for it.
             */
            type: string;
        };
        Combined: {
            mean: number | null;
            median: number | null;
            partial?: boolean;
            value: number | null;
        };
        Compared: {
            /**
             * Left Out
             * @description What cost leaves out. Blank until one of the models has a price.
             */
            left_out: string;
            /**
             * Missing Subagents
             * @description Subagents that were started, but whose logs were not imported.
             */
            missing_subagents: number;
            runs: components["schemas"]["ComparedRun"][];
            saved: components["schemas"]["SavedMeasureItem"][];
            /**
             * Unpriced
             * @description The models that lack a price for some of their tokens.
             */
            unpriced: string[];
        };
        ComparedRun: {
            about: string[];
            /**
             * Agents
             * @description Their titles.
             */
            agents: string[];
            name: string;
            title: string;
            totals: components["schemas"]["Total"][];
            url: string;
        };
        Contents: {
            carried_notes: number;
            chat: number;
            entries: number;
            files: string[];
            notes: string[];
            /**
             * Untimed Files
             * @description The files that the option of that name adds, or adds a version of.
             */
            untimed_files: string[];
            withheld_entries: number;
        };
        CountLimit: {
            /**
             * Enough Hours
             * @description After reading this many hours, leaves out the later runs.
             */
            enough_hours?: number | null;
        };
        Counts: {
            /**
             * Files
             * @description The first 500 paths. Of speakers too, there are at most 500.
             */
            files: string[];
            /**
             * Hours Left Out
             * @description How many hours were not searched, because they wait to be masked again.
             */
            hours_left_out: number;
            items: components["schemas"]["HourCount"][];
            next: string | null;
            /**
             * Runs Left Out
             * @description How many runs were not counted, because of `enough_hours`.
             */
            runs_left_out: number;
            speakers: string[];
            tools: string[];
        };
        DrawnPoster: {
            edition: number;
            poster: string;
        };
        EditCount: {
            added: number;
            path: string;
            removed: number;
        };
        EntityState: {
            id: number;
            position: number[];
            quaternion: number[];
        };
        EntryDetail: {
            changes?: components["schemas"]["FileEdit"][];
            /**
             * Cut
             * @description The text is only the start. The entry's own route has all of it.
             */
            cut?: boolean;
            edits?: components["schemas"]["EditCount"][];
            /**
             * End
             * @description When a tool call returned. Absent if it never did.
             */
            end?: number;
            failed?: boolean;
            /**
             * Id
             * @description An id never changes, so it says nothing about order.
             */
            id: number;
            /**
             * Idle
             * @description Part of a reply that says next to nothing and calls no tool.
             */
            idle?: boolean;
            image_urls?: string[];
            images?: number;
            /**
             * Input
             * @description A tool call's exact arguments: JSON, or the text of a free-form call.
             */
            input?: unknown;
            /**
             * Input Text
             * @description The same as text, with every number and key as it was.
             */
            input_text?: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "user" | "assistant" | "thinking" | "tool" | "keep_going" | "harness" | "compaction" | "error";
            /**
             * Label
             * @description A tool's name, or what sort of harness message or error this is.
             */
            label?: string;
            model?: string;
            /**
             * Parent
             * @description The id of the call that started or resumed that subagent.
             */
            parent?: number;
            /**
             * Place
             * @description The entry's index in the transcript, if that differs from its id.
             */
            place?: number;
            /**
             * Result
             * @description Null if the call never returned.
             */
            result?: string | null;
            /**
             * Rewound
             * @description The conversation was later taken back to a point before it.
             */
            rewound?: boolean;
            /**
             * Subagent
             * @description The subagent whose entry this is.
             */
            subagent?: string;
            /**
             * Subagents
             * @description How many subagents a tool call started or resumed.
             */
            subagents?: number;
            /**
             * T
             * @description Negative if it was written before the recording began.
             */
            t: number;
            /**
             * Text
             * @description For a tool call, a one-line summary.
             */
            text: string;
            /**
             * Withheld
             * @description In a clip: its result or text is left out, since it may tell of what came later.
             */
            withheld?: boolean;
        };
        EntryRow: {
            /**
             * Cut
             * @description The text is only the start. The entry's own route has all of it.
             */
            cut?: boolean;
            edits?: components["schemas"]["EditCount"][];
            /**
             * End
             * @description When a tool call returned. Absent if it never did.
             */
            end?: number;
            failed?: boolean;
            /**
             * Id
             * @description An id never changes, so it says nothing about order.
             */
            id: number;
            /**
             * Idle
             * @description Part of a reply that says next to nothing and calls no tool.
             */
            idle?: boolean;
            images?: number;
            /**
             * Kind
             * @enum {string}
             */
            kind: "user" | "assistant" | "thinking" | "tool" | "keep_going" | "harness" | "compaction" | "error";
            /**
             * Label
             * @description A tool's name, or what sort of harness message or error this is.
             */
            label?: string;
            /**
             * Parent
             * @description The id of the call that started or resumed that subagent.
             */
            parent?: number;
            /**
             * Place
             * @description The entry's index in the transcript, if that differs from its id.
             */
            place?: number;
            /**
             * Rewound
             * @description The conversation was later taken back to a point before it.
             */
            rewound?: boolean;
            /**
             * Subagent
             * @description The subagent whose entry this is.
             */
            subagent?: string;
            /**
             * Subagents
             * @description How many subagents a tool call started or resumed.
             */
            subagents?: number;
            /**
             * T
             * @description Negative if it was written before the recording began.
             */
            t: number;
            /**
             * Text
             * @description For a tool call, a one-line summary.
             */
            text: string;
            /**
             * Withheld
             * @description In a clip: its result or text is left out, since it may tell of what came later.
             */
            withheld?: boolean;
        };
        EventFilter: {
            /**
             * Agent
             * @default
             */
            agent?: string;
            /**
             * Hour
             * @description An hour's number.
             * @default
             */
            hour?: string;
            /**
             * Kind
             * @default
             */
            kind?: string;
            /**
             * Object
             * @description The name of a block or a part of the island.
             * @default
             */
            object?: string;
        };
        Example: {
            query: string;
            /**
             * Question
             * @description Examples with the same number are parts of one question.
             */
            question: number;
            title: string;
        };
        ExplainedAction: {
            /**
             * Candidates
             * @description The calls that it may have been.
             */
            candidates?: number[];
            /**
             * Direction
             * @description The direction given to Throw.
             */
            direction?: [
                number,
                number,
                number
            ];
            /**
             * Doubt
             * @description Why no call is named. Another player's actions have neither `entry` nor `doubt`.
             *     `background`: a script that an earlier call left running may have sent it.
             *     `overlap`: several calls were running.
             *     `no_call`: no call was running.
             *     `clock`: the two clocks disagree, and too little ties them together here.
             *     `player`: it is not known which player this agent is.
             * @enum {string}
             */
            doubt?: "background" | "overlap" | "no_call" | "clock" | "player";
            /**
             * End
             * @description When its effect was over, such as a MoveTo's arrival.
             */
            end: number;
            /**
             * Entry
             * @description The tool call behind it, only where that is certain.
             */
            entry: number | null;
            /**
             * Failed
             * @description Set if it had no effect: the world's reason, or blank if it gave none.
             */
            failed?: string;
            /**
             * Id
             * @description The action's index in the overview's `actions`.
             */
            id: number;
            player: string;
            t: number;
            /**
             * Target
             * @description The point given to MoveTo, Pickup or Place.
             */
            target?: [
                number,
                number,
                number
            ];
            type: string;
        };
        Explanation: {
            actions: components["schemas"]["ExplainedAction"][];
            arrangements: components["schemas"]["Arrangement"][];
            calls: components["schemas"]["CallEffect"][];
            /**
             * Entities
             * @description In order of id.
             */
            entities: components["schemas"]["NamedEntity"][];
            events: components["schemas"]["WorldEvent"][];
            firsts: components["schemas"]["First"][];
            highlights: components["schemas"]["Highlight"][];
            holds: components["schemas"]["Hold"][];
            /** @description Null without a recording. */
            summary: components["schemas"]["HourSummary"] | null;
        };
        Fact: {
            text: string;
            /**
             * Url
             * @description The moment that shows it.
             */
            url: string | null;
        };
        FeedState: {
            /**
             * Files
             * @description The size and CRC-32 of each file that the server has.
             */
            files: {
                [key: string]: [
                    number,
                    number
                ];
            };
            id: string;
            /**
             * Recordings
             * @description The last rowid that the server has of each table of each recording.
             */
            recordings: {
                [key: string]: {
                    [key: string]: number;
                };
            };
            /**
             * Url
             * @description The run's page, once it has an hour.
             */
            url: string;
        };
        /**
         * FileEdit
         * @description What a tool call did to one file.
         */
        FileEdit: {
            /**
             * Action
             * @enum {string}
             */
            action: "write" | "append" | "replace" | "delete";
            content?: string;
            creates?: boolean;
            moved_to?: string;
            /**
             * Original
             * @description The whole file beforehand, where the agent's program logged it.
             */
            original?: string;
            path: string;
            /**
             * Replacements
             * @description The old text, the new text, whether it is replaced everywhere, and its line.
             */
            replacements?: [
                string,
                string,
                boolean,
                number
            ][];
        };
        /**
         * FileItem
         * @description A file's content from `t` until its next version.
         */
        FileItem: {
            /**
             * Blob
             * @description The digest of the content. Null once the file is deleted.
             */
            blob: string | null;
            entry: number | null;
            /**
             * Origin
             * @description `start`: known to be what the hour started with.
             *     `assumed`: the start is unknown, so this is the snapshot from the hour's end.
             *     `edit`: made at `t`, by the tool call `entry` if that is known. With no `t`, before a clip.
             *     `snapshot`: found at the hour's end. The time of the change is unknown.
             * @enum {string}
             */
            origin: "start" | "assumed" | "edit" | "snapshot";
            path: string;
            size: number;
            /**
             * T
             * @description Null for the state in which the hour or the clip starts.
             */
            t: number | null;
        };
        /**
         * First
         * @description Something done for the first time, or better than ever before.
         */
        First: {
            /**
             * Event
             * @description Null for an agent's best tower that was not the island's tallest.
             */
            event: number | null;
            /**
             * Kind
             * @enum {string}
             */
            kind: "first" | "record";
            /**
             * Scope
             * @description Among this agent's hours, or among those of all the run's agents too.
             * @enum {string}
             */
            scope: "agent" | "run";
            t: number;
            text: string;
        };
        /**
         * GalleryChanges
         * @description What is left out stays as it is.
         */
        GalleryChanges: {
            /**
             * Clips
             * @description In order.
             */
            clips?: components["schemas"]["NewTile"][] | null;
            description?: string | null;
            title?: string | null;
        };
        GalleryEdit: {
            /**
             * Base
             * @description The list that `clips` was made from. What has changed since then is kept.
             */
            base?: components["schemas"]["NewTile"][] | null;
            /**
             * Clips
             * @description In order.
             */
            clips?: components["schemas"]["NewTile"][] | null;
            description?: string | null;
            title?: string | null;
        };
        GalleryItem: {
            clips: components["schemas"]["TileItem"][];
            description: string;
            embed_html: string;
            embed_url: string;
            id: string;
            title: string;
            url: string;
        };
        Growth: {
            /**
             * Chunk Starts
             * @description When each of those starts.
             */
            chunk_starts: number[];
            /**
             * Chunks
             * @description The last few of them, in base64.
             */
            chunks: string[];
            duration: number;
            entries: number;
            /**
             * First Chunk
             * @description This chunk and those after it have changed.
             */
            first_chunk: number;
            live: components["schemas"]["LiveState"];
            pages: number[];
            /**
             * Rows
             * @description The entries that are new or have changed.
             */
            rows: components["schemas"]["EntryRow"][];
            /**
             * Times
             * @description Every entry's start and end, if the hour's clock has been corrected.
             */
            times: [
                number,
                number | null
            ][];
        };
        Highlight: {
            end: number;
            events: number[];
            t: number;
            text: string;
        };
        HighPoint: {
            height: number;
            t: number;
        };
        History: {
            lines: components["schemas"]["TracedLine"][];
            removed: components["schemas"]["TracedLine"][];
            versions: components["schemas"]["Revision"][];
        };
        Hit: {
            agent: string;
            agent_title: string;
            entry: number | null;
            heard: boolean;
            highlights: [
                number,
                number
            ][];
            hour: number;
            /**
             * Kind
             * @enum {string}
             */
            kind: "message" | "thinking" | "call" | "result" | "chat" | "file" | "harness" | "event" | "note";
            label: string;
            line: number | null;
            run: string;
            snippet: string;
            subagent: boolean;
            t: number;
            /**
             * Timed
             * @description False for a line or a note of which only the hour is known.
             */
            timed: boolean;
            url: string;
        };
        Hits: {
            /**
             * Hours Left Out
             * @description How many hours were not searched, because they wait to be masked again.
             */
            hours_left_out: number;
            items: components["schemas"]["Hit"][];
            next: string | null;
        };
        Hold: {
            end: number;
            entity: number;
            player: string;
            t: number;
        };
        HourCount: {
            agent: string;
            agent_title: string;
            count: number;
            heard: number;
            hour: number;
            run: string;
        };
        HourItem: {
            agent: string;
            duration: number;
            hour: number;
            /**
             * Live
             * @description Whether `replayer watch` is following it.
             */
            live: boolean;
            stats: {
                [key: string]: number;
            };
            url: string;
        };
        HourLength: {
            duration: number;
            hour: number;
        };
        HourMove: {
            /**
             * Agent
             * @description An agent of that run, or a name for a new one.
             * @default
             */
            agent?: string;
            hour?: number | null;
            /**
             * New Run
             * @description The title of a run to make, in place of `run`.
             * @default
             */
            new_run?: string;
            /**
             * Run
             * @description Another run of yours.
             * @default
             */
            run?: string;
        };
        HourProgress: {
            agent: string;
            error: string;
            hour: number;
            masked: number;
            run: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "cancelled" | "imported" | "extended" | "unchanged" | "failed" | "removed";
            url: string;
            warnings: string[];
        };
        HourRow: {
            /**
             * Began
             * @description In epoch milliseconds.
             */
            began: number;
            clips: number;
            duration: number;
            number: number;
            parts: string[];
            url: string;
        };
        /**
         * HourSummary
         * @description Towers and blocks are the island's. The rest leaves out what other players did.
         */
        HourSummary: {
            counts: {
                [key: string]: number;
            };
            distance: number;
            failed_actions: number;
            /** @description The highest surface that the agent stood on. */
            highest: components["schemas"]["HighPoint"] | null;
            /**
             * Most Blocks
             * @description The most blocks that existed at once.
             */
            most_blocks: number;
            /** @description The largest arrangement. */
            picture: components["schemas"]["Arrangement"] | null;
            text: string;
            tower: components["schemas"]["Tower"] | null;
        };
        Kinds: {
            /**
             * Kind
             * @description Only these kinds. Repeat it for several.
             * @default []
             */
            kind?: ("jump" | "pickup" | "place" | "throw" | "spawn" | "fall" | "tower" | "collapse" | "summit")[];
        };
        LeftOut: {
            count: number;
            examples: string[];
            reason: string;
        };
        LibraryPlace: {
            agent: string;
            /**
             * End
             * @description A time past the hour's end means that end.
             */
            end?: number | null;
            entry?: number | null;
            file?: string | null;
            hour: number;
            line?: number | null;
            run: string;
            /**
             * T
             * @description By default, the moment of `entry`.
             */
            t?: number | null;
        };
        Listing_BlameLine_: {
            items: components["schemas"]["BlameLine"][];
            next: string | null;
        };
        Listing_ChangedBlock_: {
            items: components["schemas"]["ChangedBlock"][];
            next: string | null;
        };
        Listing_ChatItem_: {
            items: components["schemas"]["ChatItem"][];
            next: string | null;
        };
        Listing_EntryRow_: {
            items: components["schemas"]["EntryRow"][];
            next: string | null;
        };
        Listing_FileItem_: {
            items: components["schemas"]["FileItem"][];
            next: string | null;
        };
        Listing_float_: {
            items: number[];
            next: string | null;
        };
        Listing_GalleryItem_: {
            items: components["schemas"]["GalleryItem"][];
            next: string | null;
        };
        Listing_HourItem_: {
            items: components["schemas"]["HourItem"][];
            next: string | null;
        };
        Listing_NoteItem_: {
            items: components["schemas"]["NoteItem"][];
            next: string | null;
        };
        Listing_OwnClipItem_: {
            items: components["schemas"]["OwnClipItem"][];
            next: string | null;
        };
        Listing_PostSummary_: {
            items: components["schemas"]["PostSummary"][];
            next: string | null;
        };
        Listing_Progress_: {
            items: components["schemas"]["Progress"][];
            next: string | null;
        };
        Listing_RunBuild_: {
            items: components["schemas"]["RunBuild"][];
            next: string | null;
        };
        Listing_RunEvent_: {
            items: components["schemas"]["RunEvent"][];
            next: string | null;
        };
        Listing_RunItem_: {
            items: components["schemas"]["RunItem"][];
            next: string | null;
        };
        Listing_RunMessage_: {
            items: components["schemas"]["RunMessage"][];
            next: string | null;
        };
        Listing_SavedMeasureItem_: {
            items: components["schemas"]["SavedMeasureItem"][];
            next: string | null;
        };
        Listing_SpeakerCount_: {
            items: components["schemas"]["SpeakerCount"][];
            next: string | null;
        };
        Listing_StoryHour_: {
            items: components["schemas"]["StoryHour"][];
            next: string | null;
        };
        Listing_TagCount_: {
            items: components["schemas"]["TagCount"][];
            next: string | null;
        };
        Listing_VersionSummary_: {
            items: components["schemas"]["VersionSummary"][];
            next: string | null;
        };
        Listing_WorldEvent_: {
            items: components["schemas"]["WorldEvent"][];
            next: string | null;
        };
        LiveEdition: {
            /**
             * Edition
             * @description Changes when an hour turns live, ends, or has its events and figures worked out again.
             */
            edition: string;
            /**
             * Live
             * @description Whether an hour is being followed, or was a moment ago.
             */
            live: boolean;
        };
        LiveMessage: {
            /**
             * Changes
             * @description To an object that has the hour's `overview`, its `explanation` and its count of `agents`.
             */
            changes?: components["schemas"]["OutlineChange"][];
            growth?: components["schemas"]["Growth"];
        };
        LiveState: {
            /**
             * Cursor
             * @description The websocket's `follow` parameter, which asks for all that comes after this.
             */
            cursor: string;
            /**
             * Edge
             * @description The last moment of the recording so far.
             */
            edge: number;
            /**
             * Followed
             * @description False once its watcher has stopped without finishing it.
             */
            followed: boolean;
            /**
             * Quiet
             * @description Seconds since it last grew.
             */
            quiet: number;
        };
        /**
         * Look
         * @description Everything about an entity but its pose.
         */
        Look: {
            anchored: boolean;
            /** @default null */
            attributes?: Record<string, unknown> | null;
            casts_shadow: boolean;
            color: [
                number,
                number,
                number
            ];
            /** @default [] */
            label?: string[];
            material: string;
            /** @default null */
            player?: components["schemas"]["Player"] | null;
            role: string;
            shape: string;
            size: [
                number,
                number,
                number
            ];
            transparency: number;
            visible: boolean;
        };
        ManagedRun: {
            agents: string[];
            name: string;
            title: string;
        };
        Manifest: {
            agent: components["schemas"]["AgentLink"];
            agents: components["schemas"]["AgentHours"][];
            /**
             * Api
             * @description The root of its routes in this API.
             */
            api: string;
            /**
             * Carried Notes
             * @description People's notes, in a clip or an export that was asked to carry them.
             */
            carried_notes?: components["schemas"]["CarriedNote"][];
            /**
             * Carried Title
             * @description The hour's title, in such an export.
             */
            carried_title?: string;
            /**
             * Company
             * @description The agents on this recording, this one too. Empty if it was alone, absent in a clip.
             */
            company?: components["schemas"]["OtherAgent"][];
            duration: number;
            hour: number;
            /** @description Present until a watcher has finished the hour. */
            live?: components["schemas"]["LiveState"];
            /**
             * Live Hour
             * @description The agent's hour that is being followed, if there is one.
             */
            live_hour?: number;
            /**
             * Note Panels
             * @description In a clip, the panel that each note is about.
             */
            note_panels?: {
                [key: string]: string;
            };
            /**
             * Notes
             * @description What a viewer should know about this hour's data, a sentence each.
             */
            notes: string[];
            /**
             * Revision
             * @description Changes whenever an import changes the hour.
             */
            revision: string;
            run: components["schemas"]["RunItem"];
            /**
             * Snapshot
             * @description Whether the hour came with a snapshot of its workspace.
             */
            snapshot: boolean;
            socket: string;
            /**
             * Start
             * @description Where a clip's timeline begins. `duration` is always where it ends.
             */
            start?: number;
            transcript: components["schemas"]["TranscriptSummary"] | null;
            /**
             * Url
             * @description The replay page.
             */
            url: string;
            world: components["schemas"]["WorldSummary"] | null;
        };
        MeasureName: {
            name: string;
        };
        Mention: {
            entry: number;
            t: number;
        };
        MissingFile: {
            number: number;
            offset: number;
        };
        Mistake: {
            detail: string;
            length: number;
            /**
             * Position
             * @description Where in the query it is, in characters from 0.
             */
            position: number | null;
        };
        Moment: {
            /**
             * T
             * @description Seconds on the hour's clock; by default, its end.
             */
            t?: number | null;
        };
        Moved: {
            hours: components["schemas"]["HourItem"][];
            run: string;
        };
        NamedEntity: {
            id: number;
            /**
             * Landmark
             * @description Identifies a fixed part. It is the same in every hour.
             */
            landmark?: string;
            /**
             * Mentions
             * @description The entries that use its name, leaving out listings of the whole world.
             */
            mentions: components["schemas"]["Mention"][];
            name: string;
            /**
             * Source
             * @description `observed`: printed in some hour of the run. `player`: a player's own. `role`: made up.
             * @enum {string}
             */
            source: "observed" | "player" | "role";
            /**
             * T
             * @description When it first exists.
             */
            t: number;
        };
        Names: {
            /**
             * Player
             * @description The agent's name on the island, or blank.
             */
            player: string;
            title: string;
        };
        NewBudget: {
            /**
             * Dollars
             * @description At your own prices.
             */
            dollars?: number | null;
            /**
             * Tokens
             * @description Cache reads count too.
             */
            tokens?: number | null;
        };
        NewClip: {
            agent: string;
            camera?: ("follow" | "orbit" | "eyes" | "top") | null;
            end: number;
            hour: number;
            /**
             * Marks
             * @description What to draw over the island, as a replay page's query string. Only `diagram`, `show`, `entity`, `trail`, `aims` and `ruler` are kept.
             */
            marks?: string | null;
            /**
             * Notes
             * @description The notes that you see in it. Off by default.
             */
            notes?: boolean | null;
            pose?: string | null;
            /**
             * Poster
             * @description A JPEG or PNG, as base64 or a data URL.
             */
            poster?: string | null;
            run: string;
            speed?: number | null;
            start: number;
            title?: string | null;
            /**
             * Transcript
             * @description On by default.
             */
            transcript?: boolean | null;
            /**
             * Untimed Files
             * @description Also file versions whose time is not known. Off by default.
             */
            untimed_files?: boolean | null;
            /**
             * Workspace
             * @description Off by default.
             */
            workspace?: boolean | null;
        };
        NewFeed: {
            /**
             * Name
             * @description What to call the run.
             */
            name: string;
        };
        NewMeasure: {
            /**
             * Column
             * @default
             */
            column?: string;
            /**
             * Combination
             * @description `Overall` is the mean of the hours.
             * @default Total
             * @enum {string}
             */
            combination?: "Total" | "Overall" | "Largest";
            name: string;
            /**
             * Query
             * @description SQL with the columns `agent`, `hour` and `column`.
             * @default
             */
            query?: string;
            /**
             * Run
             * @description The run to try a query on. By default, the newest.
             * @default
             */
            run?: string;
            /**
             * Search
             * @description A search page's query string, such as `q=tower`.
             * @default
             */
            search?: string;
        };
        NewNote: {
            /**
             * End
             * @description A time past the hour's end means that end.
             */
            end?: number | null;
            entry?: number | null;
            file?: string | null;
            line?: number | null;
            /**
             * Model
             * @description The model that wrote it. Marks it as model-labelled.
             * @default
             */
            model?: string;
            /**
             * Shared
             * @description On a shared server, shows it to the run's viewers.
             * @default false
             */
            shared?: boolean;
            /**
             * T
             * @description By default, the moment of `entry`.
             */
            t?: number | null;
            /**
             * Tags
             * @description A tag has no comma.
             * @default []
             */
            tags?: string[];
            /**
             * Text
             * @default
             */
            text?: string;
        };
        NewNotes: {
            /**
             * Model
             * @description The model that wrote it. Marks it as model-labelled.
             * @default
             */
            model?: string;
            places: components["schemas"]["LibraryPlace"][];
            /**
             * Shared
             * @description On a shared server, shows it to the run's viewers.
             * @default false
             */
            shared?: boolean;
            /**
             * Tags
             * @description A tag has no comma.
             * @default []
             */
            tags?: string[];
            /**
             * Text
             * @default
             */
            text?: string;
        };
        NewPicture: {
            /**
             * Picture
             * @description A PNG, JPEG, WebP or GIF, as base64 or a data URL.
             */
            picture: string;
        };
        NewPost: {
            /**
             * Markdown
             * @default
             */
            markdown?: string;
            /**
             * Title
             * @default
             */
            title?: string;
        };
        NewTile: {
            /**
             * Caption
             * @default
             */
            caption?: string;
            /**
             * Id
             * @description One of your own clips.
             */
            id: string;
        };
        NewTitle: {
            /**
             * Title
             * @description An empty one removes the title.
             * @default
             */
            title?: string;
        };
        /**
         * NoteChanges
         * @description What is left out stays as it is.
         */
        NoteChanges: {
            shared?: boolean | null;
            tags?: string[] | null;
            text?: string | null;
        };
        NoteFilter: {
            agent?: string | null;
            hour?: number | null;
            tag?: string | null;
        };
        /**
         * NoteGroup
         * @description The notes of one hour.
         */
        NoteGroup: {
            label: string;
            notes: components["schemas"]["NoteItem"][];
            title: string;
            url: string;
        };
        NoteItem: {
            agent: string;
            author: string;
            end: number | null;
            entry: number | null;
            file: string | null;
            hour: number;
            id: number;
            line: number | null;
            may_clip: boolean;
            may_delete: boolean;
            may_edit: boolean;
            may_share: boolean;
            /**
             * Model
             * @description The model that wrote it.
             */
            model: string | null;
            model_labelled: boolean;
            run: string;
            shared: boolean;
            /**
             * T
             * @description Null for a note on the whole hour.
             */
            t: number | null;
            tags: string[];
            text: string;
            url: string;
        };
        Offer: {
            /**
             * Add To
             * @description An existing run that these files belong to.
             * @default
             */
            add_to?: string;
            /**
             * Agent
             * @description Whose hours or transcripts these are.
             * @default
             */
            agent?: string;
            files: components["schemas"]["OfferedFile"][];
            /**
             * Keep Destination
             * @description If this resumes an upload, that goes where it was first sent. By default it does unless this offer names a destination.
             */
            keep_destination?: boolean | null;
            /**
             * Name
             * @description What to call the run; by default, as its folder is.
             * @default
             */
            name?: string;
            /**
             * New Run
             * @description Makes a new run even if a stored one has these files.
             * @default false
             */
            new_run?: boolean;
        };
        OfferedFile: {
            /**
             * Link
             * @description A link in an archive. It is left out.
             */
            link?: boolean;
            /**
             * Modified
             * @description Lets a later offer resume this one.
             */
            modified?: number;
            path: string;
            size: number;
        };
        OtherAgent: {
            /**
             * Hour
             * @description That agent's number for this hour.
             */
            hour: number;
            name: string;
            /**
             * Player
             * @description The name of its player, where that is known.
             */
            player: string | null;
            url: string;
        };
        OutlineChange: {
            /**
             * Keep
             * @description `value` goes after this many items of the list at `path`. If null, it replaces the whole.
             */
            keep: number | null;
            path: string[];
            value: unknown;
        };
        Overview: {
            actions: components["schemas"]["ActionItem"][];
            chat: components["schemas"]["ChatItem"][];
            files: components["schemas"]["FileItem"][];
            /**
             * Idle
             * @description Spans in which nothing moved and the agent said and did nothing of note.
             */
            idle: [
                number,
                number
            ][];
            /**
             * Movement
             * @description When a player's body moved, and when anything else did.
             */
            movement: {
                [key: string]: [
                    number,
                    number
                ][];
            };
            /**
             * Players
             * @description Each player's name, by its id.
             */
            players?: {
                [key: string]: string;
            };
        };
        OwnClipItem: {
            agent: string;
            agent_title: string;
            /**
             * Camera
             * @enum {string}
             */
            camera: "follow" | "orbit" | "eyes" | "top";
            /**
             * Edition
             * @description Counts its edits.
             */
            edition: number;
            embed_html: string;
            embed_url: string;
            end: number;
            hour: number;
            id: string;
            /**
             * Marks
             * @description What is drawn over the island, as a replay page's query string.
             */
            marks: string;
            needs_poster: boolean;
            notes: boolean;
            /**
             * Open
             * @description False while its link gives nothing, because its run is no longer public.
             */
            open: boolean;
            pose: string;
            poster_url: string;
            run: string;
            speed: number;
            start: number;
            title: string;
            transcript: boolean;
            untimed_files: boolean;
            url: string;
            workspace: boolean;
        };
        OwnWords: {
            /**
             * More
             * @description How many more entries the diary gained.
             */
            more: number;
            quotes: components["schemas"]["Quote"][];
            /**
             * Source
             * @enum {string}
             */
            source: "diary" | "messages" | "chat";
        };
        /**
         * PageData
         * @description What templates embed with `json_script`, by the element's id.
         */
        PageData: {
            access: components["schemas"]["Access"];
            compared: components["schemas"]["Compared"];
            contents: components["schemas"]["RunContents"];
            destinations: components["schemas"]["ManagedRun"][];
            figures: components["schemas"]["RunOverviewData"];
            file: components["schemas"]["AgentFile"];
            files: {
                [key: string]: string;
            } | null;
            gallery: components["schemas"]["GalleryItem"] | null;
            managed: components["schemas"]["RunSettingsData"];
            manifest: components["schemas"]["Manifest"];
            note_groups: components["schemas"]["NoteGroup"][];
            querying: components["schemas"]["QueryPageData"];
            undrawn: components["schemas"]["OwnClipItem"] | null;
        };
        Paging: {
            /**
             * Limit
             * @default 1000
             */
            limit?: number;
            /**
             * Offset
             * @default 0
             */
            offset?: number;
        };
        PictureItem: {
            height: number;
            url: string;
            width: number;
        };
        Player: {
            id: string;
            name: string;
        };
        PostEdit: {
            /**
             * Keep
             * @description Keeps the text that this replaces as a version.
             * @default false
             */
            keep?: boolean;
            markdown?: string | null;
            /**
             * Revision
             * @description The revision that this text was edited from.
             */
            revision: number;
            title?: string | null;
        };
        PostItem: {
            id: string;
            markdown: string;
            published_at: string | null;
            published_revision: number | null;
            revision: number;
            /**
             * Saved At
             * Format: date-time
             */
            saved_at: string;
            title: string;
            url: string;
        };
        PostPreview: {
            html: string;
        };
        PostSummary: {
            id: string;
            published_at: string | null;
            published_revision: number | null;
            revision: number;
            /**
             * Saved At
             * Format: date-time
             */
            saved_at: string;
            title: string;
            url: string;
        };
        Preview: {
            agent: string;
            agent_title: string;
            /**
             * Camera
             * @enum {string}
             */
            camera: "follow" | "orbit" | "eyes" | "top";
            contents: components["schemas"]["Contents"];
            embed_html: string;
            embed_url: string;
            end: number;
            hour: number;
            id: string;
            /**
             * Marks
             * @description What is drawn over the island, as a replay page's query string.
             */
            marks: string;
            notes: boolean;
            pose: string;
            poster_url: string;
            speed: number;
            start: number;
            title: string;
            transcript: boolean;
            untimed_files: boolean;
            url: string;
            workspace: boolean;
        };
        Progress: {
            add_to: components["schemas"]["RunLink"] | null;
            agent: string;
            can_retry: boolean;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            errors: string[];
            found: {
                [key: string]: number;
            };
            hours: components["schemas"]["HourProgress"][];
            id: string;
            left_out: components["schemas"]["LeftOut"][];
            missing: components["schemas"]["MissingFile"][];
            notes: string[];
            part_size: number;
            received: number;
            runs: components["schemas"]["RunLink"][];
            size: number;
            /**
             * Stage
             * @enum {string}
             */
            stage: "receiving" | "examining" | "importing" | "done" | "failed" | "cancelled";
            title: string;
        };
        PublishOrder: {
            /**
             * Revision
             * @description Refuses with 409 if the draft is at another.
             */
            revision?: number | null;
        };
        QueryLimits: {
            download_rows: number;
            /**
             * Megabytes
             * @description Of memory.
             */
            megabytes: number;
            rows: number;
            seconds: number;
        };
        QueryPageData: {
            /**
             * Nonce
             * @description Lets the editor add its stylesheet.
             */
            nonce: string;
            /**
             * Run
             * @description The tables hold only this run.
             */
            run: string | null;
            schema: components["schemas"]["TablesSchema"];
        };
        Question: {
            /**
             * Query
             * @description One SELECT, in DuckDB's SQL.
             */
            query: string;
            /**
             * Run
             * @description Narrows every table to this run.
             */
            run?: string | null;
        };
        Quote: {
            detail: string;
            /**
             * Entry
             * @description The message, or the call that wrote it.
             */
            entry: number | null;
            /**
             * Line
             * @description In that file, as it was at the hour's end.
             */
            line?: number;
            path?: string;
            t: number;
            /**
             * Text
             * @description Long text is cut, and ends in an ellipsis.
             */
            text: string;
        };
        Receipt: {
            received: number;
        };
        /**
         * Revision
         * @description A version that differs from the one before it.
         */
        Revision: {
            /**
             * After Gap
             * @description The workspace at the end of the hour before is missing, so the change may be older.
             */
            after_gap: boolean;
            /**
             * Blob
             * @description Null for a deletion.
             */
            blob: string | null;
            entry: number | null;
            hour: number;
            /**
             * Origin
             * @enum {string}
             */
            origin: "start" | "assumed" | "edit" | "snapshot";
            /**
             * Seen At
             * @description The first moment at which the file is known to be so.
             */
            seen_at: number;
            size: number;
            /**
             * T
             * @description Null when only the hour is known.
             */
            t: number | null;
            url: string;
        };
        RunAlerts: {
            /** @description The visitor's own. Null for a visitor who is not signed in. */
            budget: components["schemas"]["BudgetItem"] | null;
            /**
             * Items
             * @description Every alert: those of live hours first, and then from the last hour to the first.
             */
            items: components["schemas"]["Alert"][];
            live: boolean;
            next: string | null;
            /**
             * Shortlist
             * @description The few that the run page shows, in the order of the run.
             */
            shortlist: components["schemas"]["Alert"][];
            total: number;
        };
        RunBuild: {
            /**
             * Agents
             * @description Those who were on the island.
             */
            agents: string[];
            arrangement: components["schemas"]["Arrangement"];
            blocks: number;
            hour: number;
            url: string;
        };
        RunChanges: {
            /**
             * New Key
             * @description Revokes the link to an unlisted run.
             * @default false
             */
            new_key?: boolean;
            title?: string | null;
            visibility?: components["schemas"]["Visibility"] | null;
        };
        /**
         * RunContents
         * @description What a run holds, and the runs that its hours may go to.
         */
        RunContents: {
            agents: components["schemas"]["AgentRows"][];
            run: components["schemas"]["RunItem"];
            runs: components["schemas"]["ManagedRun"][];
            shared: boolean;
        };
        RunEvent: {
            /**
             * Agent
             * @description Who did it, if an agent did.
             */
            agent: string | null;
            entry: number | null;
            hour: number;
            /**
             * Kind
             * @enum {string}
             */
            kind: "jump" | "pickup" | "place" | "throw" | "spawn" | "fall" | "tower" | "collapse" | "summit";
            objects: string[];
            t: number;
            text: string;
            url: string;
        };
        RunFigures: {
            agents: string[];
            columns: number[];
            hours: components["schemas"]["Cell"][];
            /**
             * Left Out
             * @description What cost leaves out. Blank until one of the models has a price.
             */
            left_out: string;
            measures: components["schemas"]["Breakdown"][];
            /**
             * Missing Subagents
             * @description Subagents that were started, but whose logs were not imported.
             */
            missing_subagents: number;
            names: {
                [key: string]: components["schemas"]["Names"];
            };
            /**
             * Unpriced
             * @description The models that lack a price for some of their tokens.
             */
            unpriced: string[];
        };
        RunItem: {
            name: string;
            scripted: boolean;
            title: string;
            url: string;
        };
        RunLink: {
            name: string;
            title: string;
            url: string;
        };
        RunMessage: {
            /**
             * Agent
             * @description The speaker, or null for a person.
             */
            agent: string | null;
            hour: number;
            name: string;
            t: number;
            text: string;
            url: string;
        };
        RunOverviewData: {
            figures: components["schemas"]["RunFigures"];
            name: string;
            /**
             * Saved
             * @description The page asks for their figures later, so that a slow one holds up nothing.
             */
            saved: components["schemas"]["SavedMeasureItem"][];
        };
        RunSettings: {
            /**
             * Link
             * @description The run's address, with its key if it is unlisted.
             */
            link: string;
            may_clip: boolean;
            title: string;
            visibility: components["schemas"]["Visibility"];
        };
        RunSettingsData: {
            name: string;
            settings: components["schemas"]["RunSettings"];
            /**
             * Shared
             * @description Whether the server has accounts.
             */
            shared: boolean;
        };
        SavedMeasureItem: {
            definition: string;
            id: number;
            /**
             * Key
             * @description For `measure=` in a run page's address.
             */
            key: string;
            /**
             * Kind
             * @description `search` or `query`.
             */
            kind: string;
            name: string;
            /**
             * Url
             * @description The page of its search or query.
             */
            url: string;
        };
        Share: {
            block: string;
            gives: string[];
            /**
             * Inline
             * @description It is a link in a sentence.
             */
            inline: boolean;
            kind: string;
            /**
             * Line
             * @description In the Markdown, from 0.
             */
            line: number;
            link: string;
            /**
             * Title
             * @description For the kind `unavailable`, the reason.
             */
            title: string;
        };
        Shares: {
            blocks: components["schemas"]["Share"][];
            pictures: string[];
            revision: number;
        };
        ShortPages: {
            /**
             * Limit
             * @default 50
             */
            limit?: number;
            /**
             * Offset
             * @default 0
             */
            offset?: number;
        };
        SpeakerCount: {
            messages: number;
            speaker: string;
        };
        StoryFilter: {
            /**
             * Agent
             * @default
             */
            agent?: string;
            /**
             * Hour
             * @description An hour's number.
             * @default
             */
            hour?: string;
        };
        StoryHour: {
            agent: string;
            facts: components["schemas"]["Fact"][];
            firsts: components["schemas"]["First"][];
            hour: number;
            /**
             * Shared With
             * @description The other agents on its island.
             */
            shared_with: string[];
            title: string;
            url: string;
            words: components["schemas"]["OwnWords"] | null;
        };
        StruckPiece: {
            /**
             * Distance
             * @description Over the ground, from where it lay to where it stopped or met the sea.
             */
            distance: number;
            entity: number;
        };
        TableSchema: {
            columns: components["schemas"]["ColumnSchema"][];
            /**
             * Description
             * @description What each row is.
             */
            description: string;
            name: string;
        };
        TablesSchema: {
            examples: components["schemas"]["Example"][];
            limits: components["schemas"]["QueryLimits"];
            tables: components["schemas"]["TableSchema"][];
        };
        TagCount: {
            agent: string;
            count: number;
            hour: number;
            tag: string;
        };
        TileItem: {
            agent: string;
            agent_title: string;
            /**
             * Camera
             * @enum {string}
             */
            camera: "follow" | "orbit" | "eyes" | "top";
            caption: string;
            embed_html: string;
            embed_url: string;
            end: number;
            hour: number;
            id: string;
            /**
             * Marks
             * @description What is drawn over the island, as a replay page's query string.
             */
            marks: string;
            notes: boolean;
            pose: string;
            poster_url: string;
            speed: number;
            start: number;
            title: string;
            transcript: boolean;
            untimed_files: boolean;
            url: string;
            workspace: boolean;
        };
        Title: {
            /**
             * Title
             * @description Empty if the hour has none.
             */
            title: string;
        };
        Total: {
            agents: components["schemas"]["AgentFigure"][];
            /**
             * Combination
             * @description What `value` is, as a heading.
             * @enum {string}
             */
            combination: "Total" | "Overall" | "Largest";
            definition: string;
            /**
             * Group
             * @enum {string}
             */
            group: "Activity" | "Idling" | "World" | "Memory" | "Tokens" | "Cost" | "Tags" | "Saved";
            key: string;
            label: string;
            mean: number | null;
            median: number | null;
            partial?: boolean;
            /**
             * Unit
             * @enum {string}
             */
            unit: "count" | "share" | "bytes" | "seconds" | "metres" | "dollars" | "number";
            value: number | null;
        };
        Tower: {
            blocks: number;
            height: number;
            t: number;
        };
        TracedLine: {
            added: number;
            call?: components["schemas"]["Call"];
            removed: number | null;
            text: string;
            wordings?: components["schemas"]["TracedWording"][];
        };
        TracedWording: {
            added: number;
            call?: components["schemas"]["Call"];
            text: string;
        };
        /**
         * Track
         * @description A sample for each change of pose, which holds until the next.
         */
        Track: {
            id: number;
            /**
             * Position
             * @description Null from a moment at which the entity is gone.
             */
            position: ([
                number,
                number,
                number
            ] | null)[];
            quaternion: ([
                number,
                number,
                number,
                number
            ] | null)[];
            t: number[];
        };
        TranscriptSummary: {
            entries: number;
            models: string[];
            /**
             * Pages
             * @description The time of each page's first entry.
             */
            pages: number[];
            program: string;
            version: string;
        };
        VersionItem: {
            length: number;
            markdown: string;
            revision: number;
            /**
             * Saved At
             * Format: date-time
             */
            saved_at: string;
            title: string;
        };
        VersionSummary: {
            length: number;
            revision: number;
            /**
             * Saved At
             * Format: date-time
             */
            saved_at: string;
            title: string;
        };
        /**
         * Visibility
         * @enum {string}
         */
        Visibility: "private" | "unlisted" | "public";
        WantedPieces: {
            want: string[];
        };
        WorldEvent: {
            /**
             * Action
             * @description The `id` of the action behind it.
             */
            action: number | null;
            /**
             * Apex
             * @description Throw: the greatest y of the object's centre.
             */
            apex?: number;
            /**
             * Blocks
             * @description Tower: how many blocks high. Collapse: how many fell. Spawn: how many appeared.
             */
            blocks?: number;
            /**
             * Box
             * @description The lowest and highest corners of what a camera should show.
             */
            box: [
                [
                    number,
                    number,
                    number
                ],
                [
                    number,
                    number,
                    number
                ]
            ];
            /**
             * Candidates
             * @description The calls that it may have been.
             */
            candidates?: number[];
            /**
             * Distance
             * @description Throw, jump: how far it went over the ground.
             */
            distance?: number;
            /**
             * Doubt
             * @description Why no call is named. Another player's actions have neither `entry` nor `doubt`.
             *     `background`: a script that an earlier call left running may have sent it.
             *     `overlap`: several calls were running.
             *     `no_call`: no call was running.
             *     `clock`: the two clocks disagree, and too little ties them together here.
             *     `player`: it is not known which player this agent is.
             * @enum {string}
             */
            doubt?: "background" | "overlap" | "no_call" | "clock" | "player";
            /**
             * End
             * @description A tower's end is when it stopped standing whole. A throw's, when all it moved is still.
             */
            end: number;
            /**
             * Entities
             * @description What it is about. For a jump, the body. For a summit, the part and then the body.
             */
            entities: number[];
            /**
             * Entry
             * @description The tool call behind it, only where that is certain.
             */
            entry: number | null;
            /**
             * Height
             * @description Tower, collapse: from base to top. Jump: the rise. Summit: the y of the part's top.
             */
            height?: number;
            id: number;
            /**
             * Kind
             * @enum {string}
             */
            kind: "jump" | "pickup" | "place" | "throw" | "spawn" | "fall" | "tower" | "collapse" | "summit";
            /**
             * On
             * @description Place, throw: the entity that it came to rest on. Of several, the one most beneath it.
             */
            on?: number;
            /**
             * On Ground
             * @description Set if `on` is the ground, and not a mesa or a loose thing.
             */
            on_ground?: boolean;
            player: string | null;
            /**
             * Struck
             * @description Throw: what it set moving, directly or through other pieces. The farthest is first.
             */
            struck?: components["schemas"]["StruckPiece"][];
            t: number;
            /**
             * Text
             * @description Such as "Threw Block_4, 19.6 m high and 3.1 m far". It leaves out who did it.
             */
            text: string;
        };
        WorldState: {
            entities: components["schemas"]["EntityState"][];
            t: number;
        };
        WorldSummary: {
            /**
             * Chunks
             * @description When each chunk starts.
             */
            chunks: number[];
            name: string;
            /**
             * Player
             * @description Which player this agent is, where that is known.
             */
            player: string | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Access = components['schemas']['Access'];
export type ActionItem = components['schemas']['ActionItem'];
export type AddedLink = components['schemas']['AddedLink'];
export type Address = components['schemas']['Address'];
export type AgentFigure = components['schemas']['AgentFigure'];
export type AgentFile = components['schemas']['AgentFile'];
export type AgentHours = components['schemas']['AgentHours'];
export type AgentLink = components['schemas']['AgentLink'];
export type AgentMove = components['schemas']['AgentMove'];
export type AgentRows = components['schemas']['AgentRows'];
export type Alert = components['schemas']['Alert'];
export type Answer = components['schemas']['Answer'];
export type Arrangement = components['schemas']['Arrangement'];
export type BatchReceipt = components['schemas']['BatchReceipt'];
export type BlamedWording = components['schemas']['BlamedWording'];
export type BlameLine = components['schemas']['BlameLine'];
export type Breakdown = components['schemas']['Breakdown'];
export type BudgetItem = components['schemas']['BudgetItem'];
export type BuildFilter = components['schemas']['BuildFilter'];
export type Call = components['schemas']['Call'];
export type CallEffect = components['schemas']['CallEffect'];
export type CarriedNote = components['schemas']['CarriedNote'];
export type Cell = components['schemas']['Cell'];
export type ChangedBlock = components['schemas']['ChangedBlock'];
export type ChatFilter = components['schemas']['ChatFilter'];
export type ChatItem = components['schemas']['ChatItem'];
export type ClipAddress = components['schemas']['ClipAddress'];
export type ClipEdit = components['schemas']['ClipEdit'];
export type ClipFilter = components['schemas']['ClipFilter'];
export type ClipItem = components['schemas']['ClipItem'];
export type ColumnSchema = components['schemas']['ColumnSchema'];
export type Combined = components['schemas']['Combined'];
export type Compared = components['schemas']['Compared'];
export type ComparedRun = components['schemas']['ComparedRun'];
export type Contents = components['schemas']['Contents'];
export type CountLimit = components['schemas']['CountLimit'];
export type Counts = components['schemas']['Counts'];
export type DrawnPoster = components['schemas']['DrawnPoster'];
export type EditCount = components['schemas']['EditCount'];
export type EntityState = components['schemas']['EntityState'];
export type EntryDetail = components['schemas']['EntryDetail'];
export type EntryRow = components['schemas']['EntryRow'];
export type EventFilter = components['schemas']['EventFilter'];
export type Example = components['schemas']['Example'];
export type ExplainedAction = components['schemas']['ExplainedAction'];
export type Explanation = components['schemas']['Explanation'];
export type Fact = components['schemas']['Fact'];
export type FeedState = components['schemas']['FeedState'];
export type FileEdit = components['schemas']['FileEdit'];
export type FileItem = components['schemas']['FileItem'];
export type First = components['schemas']['First'];
export type GalleryChanges = components['schemas']['GalleryChanges'];
export type GalleryEdit = components['schemas']['GalleryEdit'];
export type GalleryItem = components['schemas']['GalleryItem'];
export type Growth = components['schemas']['Growth'];
export type Highlight = components['schemas']['Highlight'];
export type HighPoint = components['schemas']['HighPoint'];
export type History = components['schemas']['History'];
export type Hit = components['schemas']['Hit'];
export type Hits = components['schemas']['Hits'];
export type Hold = components['schemas']['Hold'];
export type HourCount = components['schemas']['HourCount'];
export type HourItem = components['schemas']['HourItem'];
export type HourLength = components['schemas']['HourLength'];
export type HourMove = components['schemas']['HourMove'];
export type HourProgress = components['schemas']['HourProgress'];
export type HourRow = components['schemas']['HourRow'];
export type HourSummary = components['schemas']['HourSummary'];
export type Kinds = components['schemas']['Kinds'];
export type LeftOut = components['schemas']['LeftOut'];
export type LibraryPlace = components['schemas']['LibraryPlace'];
export type ListingBlameLine = components['schemas']['Listing_BlameLine_'];
export type ListingChangedBlock = components['schemas']['Listing_ChangedBlock_'];
export type ListingChatItem = components['schemas']['Listing_ChatItem_'];
export type ListingEntryRow = components['schemas']['Listing_EntryRow_'];
export type ListingFileItem = components['schemas']['Listing_FileItem_'];
export type ListingFloat = components['schemas']['Listing_float_'];
export type ListingGalleryItem = components['schemas']['Listing_GalleryItem_'];
export type ListingHourItem = components['schemas']['Listing_HourItem_'];
export type ListingNoteItem = components['schemas']['Listing_NoteItem_'];
export type ListingOwnClipItem = components['schemas']['Listing_OwnClipItem_'];
export type ListingPostSummary = components['schemas']['Listing_PostSummary_'];
export type ListingProgress = components['schemas']['Listing_Progress_'];
export type ListingRunBuild = components['schemas']['Listing_RunBuild_'];
export type ListingRunEvent = components['schemas']['Listing_RunEvent_'];
export type ListingRunItem = components['schemas']['Listing_RunItem_'];
export type ListingRunMessage = components['schemas']['Listing_RunMessage_'];
export type ListingSavedMeasureItem = components['schemas']['Listing_SavedMeasureItem_'];
export type ListingSpeakerCount = components['schemas']['Listing_SpeakerCount_'];
export type ListingStoryHour = components['schemas']['Listing_StoryHour_'];
export type ListingTagCount = components['schemas']['Listing_TagCount_'];
export type ListingVersionSummary = components['schemas']['Listing_VersionSummary_'];
export type ListingWorldEvent = components['schemas']['Listing_WorldEvent_'];
export type LiveEdition = components['schemas']['LiveEdition'];
export type LiveMessage = components['schemas']['LiveMessage'];
export type LiveState = components['schemas']['LiveState'];
export type Look = components['schemas']['Look'];
export type ManagedRun = components['schemas']['ManagedRun'];
export type Manifest = components['schemas']['Manifest'];
export type MeasureName = components['schemas']['MeasureName'];
export type Mention = components['schemas']['Mention'];
export type MissingFile = components['schemas']['MissingFile'];
export type Mistake = components['schemas']['Mistake'];
export type Moment = components['schemas']['Moment'];
export type Moved = components['schemas']['Moved'];
export type NamedEntity = components['schemas']['NamedEntity'];
export type Names = components['schemas']['Names'];
export type NewBudget = components['schemas']['NewBudget'];
export type NewClip = components['schemas']['NewClip'];
export type NewFeed = components['schemas']['NewFeed'];
export type NewMeasure = components['schemas']['NewMeasure'];
export type NewNote = components['schemas']['NewNote'];
export type NewNotes = components['schemas']['NewNotes'];
export type NewPicture = components['schemas']['NewPicture'];
export type NewPost = components['schemas']['NewPost'];
export type NewTile = components['schemas']['NewTile'];
export type NewTitle = components['schemas']['NewTitle'];
export type NoteChanges = components['schemas']['NoteChanges'];
export type NoteFilter = components['schemas']['NoteFilter'];
export type NoteGroup = components['schemas']['NoteGroup'];
export type NoteItem = components['schemas']['NoteItem'];
export type Offer = components['schemas']['Offer'];
export type OfferedFile = components['schemas']['OfferedFile'];
export type OtherAgent = components['schemas']['OtherAgent'];
export type OutlineChange = components['schemas']['OutlineChange'];
export type Overview = components['schemas']['Overview'];
export type OwnClipItem = components['schemas']['OwnClipItem'];
export type OwnWords = components['schemas']['OwnWords'];
export type PageData = components['schemas']['PageData'];
export type Paging = components['schemas']['Paging'];
export type PictureItem = components['schemas']['PictureItem'];
export type Player = components['schemas']['Player'];
export type PostEdit = components['schemas']['PostEdit'];
export type PostItem = components['schemas']['PostItem'];
export type PostPreview = components['schemas']['PostPreview'];
export type PostSummary = components['schemas']['PostSummary'];
export type Preview = components['schemas']['Preview'];
export type Progress = components['schemas']['Progress'];
export type PublishOrder = components['schemas']['PublishOrder'];
export type QueryLimits = components['schemas']['QueryLimits'];
export type QueryPageData = components['schemas']['QueryPageData'];
export type Question = components['schemas']['Question'];
export type Quote = components['schemas']['Quote'];
export type Receipt = components['schemas']['Receipt'];
export type Revision = components['schemas']['Revision'];
export type RunAlerts = components['schemas']['RunAlerts'];
export type RunBuild = components['schemas']['RunBuild'];
export type RunChanges = components['schemas']['RunChanges'];
export type RunContents = components['schemas']['RunContents'];
export type RunEvent = components['schemas']['RunEvent'];
export type RunFigures = components['schemas']['RunFigures'];
export type RunItem = components['schemas']['RunItem'];
export type RunLink = components['schemas']['RunLink'];
export type RunMessage = components['schemas']['RunMessage'];
export type RunOverviewData = components['schemas']['RunOverviewData'];
export type RunSettings = components['schemas']['RunSettings'];
export type RunSettingsData = components['schemas']['RunSettingsData'];
export type SavedMeasureItem = components['schemas']['SavedMeasureItem'];
export type Share = components['schemas']['Share'];
export type Shares = components['schemas']['Shares'];
export type ShortPages = components['schemas']['ShortPages'];
export type SpeakerCount = components['schemas']['SpeakerCount'];
export type StoryFilter = components['schemas']['StoryFilter'];
export type StoryHour = components['schemas']['StoryHour'];
export type StruckPiece = components['schemas']['StruckPiece'];
export type TableSchema = components['schemas']['TableSchema'];
export type TablesSchema = components['schemas']['TablesSchema'];
export type TagCount = components['schemas']['TagCount'];
export type TileItem = components['schemas']['TileItem'];
export type Title = components['schemas']['Title'];
export type Total = components['schemas']['Total'];
export type Tower = components['schemas']['Tower'];
export type TracedLine = components['schemas']['TracedLine'];
export type TracedWording = components['schemas']['TracedWording'];
export type Track = components['schemas']['Track'];
export type TranscriptSummary = components['schemas']['TranscriptSummary'];
export type VersionItem = components['schemas']['VersionItem'];
export type VersionSummary = components['schemas']['VersionSummary'];
export type Visibility = components['schemas']['Visibility'];
export type WantedPieces = components['schemas']['WantedPieces'];
export type WorldEvent = components['schemas']['WorldEvent'];
export type WorldState = components['schemas']['WorldState'];
export type WorldSummary = components['schemas']['WorldSummary'];
export type $defs = Record<string, never>;
export interface operations {
    replayer_sharing_api_clips_list_clips: {
        parameters: {
            query?: {
                agent?: string | null;
                hour?: number | null;
                limit?: number;
                offset?: number;
                /** @description Instead, those that others made of runs you manage. */
                others?: boolean;
                run?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_OwnClipItem_"];
                };
            };
        };
    };
    replayer_sharing_api_clips_make_clip: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewClip"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnClipItem"];
                };
            };
        };
    };
    replayer_sharing_api_clips_get_clip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ClipItem"];
                };
            };
        };
    };
    replayer_sharing_api_clips_remove_clip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_sharing_api_clips_change_clip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ClipEdit"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnClipItem"];
                };
            };
        };
    };
    clips_get_blob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
                digest: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    clips_list_chat: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_ChatItem_"];
                };
            };
        };
    };
    clips_list_events: {
        parameters: {
            query?: {
                /** @description Only these kinds. Repeat it for several. */
                kind?: ("jump" | "pickup" | "place" | "throw" | "spawn" | "fall" | "tower" | "collapse" | "summit")[];
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_WorldEvent_"];
                };
            };
        };
    };
    clips_get_explanation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Explanation"];
                };
            };
        };
    };
    replayer_sharing_api_downloads_download_clip_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_sharing_api_downloads_download_clip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    clips_list_files: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
                /** @description Seconds on the hour's clock; by default, its end. */
                t?: number | null;
            };
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_FileItem_"];
                };
            };
        };
    };
    clips_get_file: {
        parameters: {
            query?: {
                /** @description Seconds on the hour's clock; by default, its end. */
                t?: number | null;
            };
            header?: never;
            path: {
                clip: string;
                path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    clips_get_manifest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Manifest"];
                };
            };
        };
    };
    clips_get_overview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Overview"];
                };
            };
        };
    };
    replayer_sharing_api_clips_supply_poster: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DrawnPoster"];
            };
        };
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    clips_get_state: {
        parameters: {
            query?: {
                /** @description Seconds on the hour's clock; by default, its end. */
                t?: number | null;
            };
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorldState"];
                };
            };
        };
    };
    clips_get_track: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
                entity: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Track"];
                };
            };
        };
    };
    clips_download_track: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
                entity: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    clips_list_entries: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                clip: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_EntryRow_"];
                };
            };
        };
    };
    clips_get_entry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
                entry: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryDetail"];
                };
            };
        };
    };
    clips_get_image: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                clip: string;
                entry: number;
                index: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_sharing_api_clips_preview_clip: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewClip"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
        };
    };
    replayer_live_remote_api_open_feed: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewFeed"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FeedState"];
                };
            };
        };
    };
    replayer_live_remote_api_send_batch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/octet-stream": unknown;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BatchReceipt"];
                };
            };
        };
    };
    replayer_sharing_api_galleries_list_galleries: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_GalleryItem_"];
                };
            };
        };
    };
    replayer_sharing_api_galleries_make_gallery: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GalleryChanges"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GalleryItem"];
                };
            };
        };
    };
    replayer_sharing_api_galleries_get_gallery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                gallery: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GalleryItem"];
                };
            };
        };
    };
    replayer_sharing_api_galleries_remove_gallery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                gallery: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_sharing_api_galleries_change_gallery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                gallery: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GalleryEdit"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GalleryItem"];
                };
            };
        };
    };
    replayer_sharing_api_downloads_download_gallery: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                gallery: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_live_api_live_edition: {
        parameters: {
            query?: {
                run?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LiveEdition"];
                };
            };
        };
    };
    replayer_runs_measures_api_list_measures: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_SavedMeasureItem_"];
                };
            };
        };
    };
    replayer_runs_measures_api_save_measure: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMeasure"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedMeasureItem"];
                };
            };
        };
    };
    replayer_runs_measures_api_delete_measure: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                measure: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_runs_measures_api_rename_measure: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                measure: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MeasureName"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedMeasureItem"];
                };
            };
        };
    };
    replayer_runs_measures_api_read_measure: {
        parameters: {
            query: {
                hours?: string;
                run: string;
            };
            header?: never;
            path: {
                measure: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Breakdown"];
                };
            };
        };
    };
    replayer_notes_api_tag_places: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewNotes"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_NoteItem_"];
                };
            };
        };
    };
    replayer_notes_api_delete_note: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                note: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_notes_api_change_note: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                note: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NoteChanges"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoteItem"];
                };
            };
        };
    };
    replayer_posts_api_list_posts: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_PostSummary_"];
                };
            };
        };
    };
    replayer_posts_api_make_post: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPost"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PostItem"];
                };
            };
        };
    };
    replayer_posts_api_get_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PostItem"];
                };
            };
        };
    };
    replayer_posts_api_delete_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_posts_api_save_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PostEdit"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PostItem"];
                };
            };
        };
    };
    replayer_posts_api_list_changes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_ChangedBlock_"];
                };
            };
        };
    };
    replayer_exports_api_download_post: {
        parameters: {
            query?: {
                draft?: boolean;
                plain?: boolean;
            };
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_posts_api_add_link: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddedLink"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PostItem"];
                };
            };
        };
    };
    replayer_posts_api_paste_picture: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPicture"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PictureItem"];
                };
            };
        };
    };
    replayer_posts_api_preview_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPost"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PostPreview"];
                };
            };
        };
    };
    replayer_posts_api_publish_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PublishOrder"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PostItem"];
                };
            };
        };
    };
    replayer_posts_api_unpublish_post: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PostItem"];
                };
            };
        };
    };
    replayer_posts_api_list_shares: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Shares"];
                };
            };
        };
    };
    replayer_posts_api_list_undrawn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_OwnClipItem_"];
                };
            };
        };
    };
    replayer_posts_api_list_versions: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                post: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_VersionSummary_"];
                };
            };
        };
    };
    replayer_posts_api_get_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                post: string;
                revision: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionItem"];
                };
            };
        };
    };
    replayer_runs_api_list_runs: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_RunItem_"];
                };
            };
        };
    };
    replayer_runs_api_remove_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_runs_api_change_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RunChanges"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunSettings"];
                };
            };
        };
    };
    replayer_replay_api_get_hour: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HourItem"];
                };
            };
        };
    };
    replayer_organizing_api_delete_hour: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_organizing_api_move_hour: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HourMove"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Moved"];
                };
            };
        };
    };
    replayer_file_history_api_list_blame: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
                /** @description Seconds on the hour's clock; by default, its end. */
                t?: number | null;
            };
            header?: never;
            path: {
                agent: string;
                hour: number;
                path: string;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_BlameLine_"];
                };
            };
        };
    };
    hours_get_blob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                digest: string;
                hour: number;
                name: string;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    hours_list_chat: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_ChatItem_"];
                };
            };
        };
    };
    hours_list_events: {
        parameters: {
            query?: {
                /** @description Only these kinds. Repeat it for several. */
                kind?: ("jump" | "pickup" | "place" | "throw" | "spawn" | "fall" | "tower" | "collapse" | "summit")[];
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_WorldEvent_"];
                };
            };
        };
    };
    hours_get_explanation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Explanation"];
                };
            };
        };
    };
    replayer_sharing_api_downloads_download_hour: {
        parameters: {
            query?: {
                notes?: boolean;
            };
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    hours_list_files: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
                /** @description Seconds on the hour's clock; by default, its end. */
                t?: number | null;
            };
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_FileItem_"];
                };
            };
        };
    };
    hours_get_file: {
        parameters: {
            query?: {
                /** @description Seconds on the hour's clock; by default, its end. */
                t?: number | null;
            };
            header?: never;
            path: {
                agent: string;
                hour: number;
                path: string;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    hours_get_manifest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Manifest"];
                };
            };
        };
    };
    replayer_notes_api_list_hour_notes: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_NoteItem_"];
                };
            };
        };
    };
    replayer_notes_api_add_note: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewNote"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NoteItem"];
                };
            };
        };
    };
    hours_get_overview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Overview"];
                };
            };
        };
    };
    hours_get_state: {
        parameters: {
            query?: {
                /** @description Seconds on the hour's clock; by default, its end. */
                t?: number | null;
            };
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorldState"];
                };
            };
        };
    };
    replayer_notes_api_get_title: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Title"];
                };
            };
        };
    };
    replayer_notes_api_set_title: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTitle"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Title"];
                };
            };
        };
    };
    hours_get_track: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                entity: number;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Track"];
                };
            };
        };
    };
    hours_download_track: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                entity: number;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    hours_list_entries: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                agent: string;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_EntryRow_"];
                };
            };
        };
    };
    hours_get_entry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                entry: number;
                hour: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EntryDetail"];
                };
            };
        };
    };
    hours_get_image: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                entry: number;
                hour: number;
                index: number;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_file_history_api_get_history: {
        parameters: {
            query?: {
                version?: number | null;
            };
            header?: never;
            path: {
                agent: string;
                path: string;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["History"];
                };
            };
        };
    };
    replayer_organizing_api_delete_agent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_organizing_api_move_agent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                agent: string;
                run: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AgentMove"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Moved"];
                };
            };
        };
    };
    replayer_runs_api_download_agents: {
        parameters: {
            query?: {
                hours?: string;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_alerts_api_list_alerts: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunAlerts"];
                };
            };
        };
    };
    replayer_alerts_api_set_budget: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewBudget"];
            };
        };
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_story_api_list_builds: {
        parameters: {
            query?: {
                agent?: string;
                /** @description An hour's number. */
                hour?: string;
                limit?: number;
                offset?: number;
                order?: "time" | "size";
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_RunBuild_"];
                };
            };
        };
    };
    replayer_story_api_list_run_chat: {
        parameters: {
            query?: {
                /** @description Keeps what was said on this agent's islands. */
                agent?: string;
                /** @description An hour's number. */
                hour?: string;
                limit?: number;
                offset?: number;
                /** @description An agent's name in addresses, or a person's name. */
                speaker?: string;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_RunMessage_"];
                };
            };
        };
    };
    replayer_organizing_api_get_contents: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunContents"];
                };
            };
        };
    };
    replayer_story_api_list_run_events: {
        parameters: {
            query?: {
                agent?: string;
                /** @description An hour's number. */
                hour?: string;
                kind?: string;
                limit?: number;
                /** @description The name of a block or a part of the island. */
                object?: string;
                offset?: number;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_RunEvent_"];
                };
            };
        };
    };
    replayer_exports_api_download_run: {
        parameters: {
            query?: {
                notes?: boolean;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_runs_api_read_figures: {
        parameters: {
            query?: {
                hours?: string;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RunFigures"];
                };
            };
        };
    };
    replayer_runs_api_download_figures: {
        parameters: {
            query?: {
                agent?: string;
                hours?: string;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_runs_api_list_hours: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_HourItem_"];
                };
            };
        };
    };
    replayer_runs_api_download_hours: {
        parameters: {
            query?: {
                hours?: string;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_notes_api_list_notes: {
        parameters: {
            query?: {
                agent?: string | null;
                hour?: number | null;
                limit?: number;
                offset?: number;
                tag?: string | null;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_NoteItem_"];
                };
            };
        };
    };
    replayer_story_api_list_speakers: {
        parameters: {
            query?: {
                agent?: string;
                /** @description An hour's number. */
                hour?: string;
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_SpeakerCount_"];
                };
            };
        };
    };
    replayer_story_api_list_story: {
        parameters: {
            query?: {
                agent?: string;
                /** @description An hour's number. */
                hour?: string;
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_StoryHour_"];
                };
            };
        };
    };
    replayer_tables_api_download_tables: {
        parameters: {
            query?: {
                hours?: string;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_notes_api_count_tags: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_TagCount_"];
                };
            };
        };
    };
    replayer_runs_api_download_tools: {
        parameters: {
            query?: {
                agent?: string;
                hours?: string;
            };
            header?: never;
            path: {
                run: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_search_api_list_hits: {
        parameters: {
            query?: {
                agent?: string;
                /** @description Only lines of files with this path or name, in which `*` is any text. */
                file?: string;
                /** @description Only others' chat and events, or all but those. */
                heard?: boolean | null;
                hour?: number | null;
                /** @description A range with both ends included: `11-30`, `11-` or `-30`. */
                hours?: string;
                kind?: ("message" | "thinking" | "call" | "result" | "chat" | "file" | "harness" | "event" | "note") | null;
                limit?: number;
                /** @description `q` is any part of the text, whole words, or an RE2 pattern. */
                match?: "text" | "word" | "regex";
                offset?: number;
                /** @description What to find, in any case. */
                q?: string;
                run?: string;
                /** @description Only chat under this name. With no `q`, all of it. */
                speaker?: string;
                /** @description Only this tool's calls and results. With no `q`, its calls. */
                tool?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Hits"];
                };
            };
        };
    };
    replayer_search_api_count_hits: {
        parameters: {
            query?: {
                agent?: string;
                /** @description After reading this many hours, leaves out the later runs. */
                enough_hours?: number | null;
                /** @description Only lines of files with this path or name, in which `*` is any text. */
                file?: string;
                /** @description Only others' chat and events, or all but those. */
                heard?: boolean | null;
                hour?: number | null;
                /** @description A range with both ends included: `11-30`, `11-` or `-30`. */
                hours?: string;
                kind?: ("message" | "thinking" | "call" | "result" | "chat" | "file" | "harness" | "event" | "note") | null;
                /** @description `q` is any part of the text, whole words, or an RE2 pattern. */
                match?: "text" | "word" | "regex";
                /** @description What to find, in any case. */
                q?: string;
                run?: string;
                /** @description Only chat under this name. With no `q`, all of it. */
                speaker?: string;
                /** @description Only this tool's calls and results. With no `q`, its calls. */
                tool?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Counts"];
                };
            };
        };
    };
    replayer_search_api_list_moments: {
        parameters: {
            query?: {
                agent?: string;
                /** @description Only lines of files with this path or name, in which `*` is any text. */
                file?: string;
                /** @description Only others' chat and events, or all but those. */
                heard?: boolean | null;
                hour?: number | null;
                /** @description A range with both ends included: `11-30`, `11-` or `-30`. */
                hours?: string;
                kind?: ("message" | "thinking" | "call" | "result" | "chat" | "file" | "harness" | "event" | "note") | null;
                /** @description `q` is any part of the text, whole words, or an RE2 pattern. */
                match?: "text" | "word" | "regex";
                /** @description What to find, in any case. */
                q?: string;
                run?: string;
                /** @description Only chat under this name. With no `q`, all of it. */
                speaker?: string;
                /** @description Only this tool's calls and results. With no `q`, its calls. */
                tool?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_float_"];
                };
            };
        };
    };
    replayer_tables_api_run_sql: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Question"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Answer"];
                };
            };
            /** @description Bad Request */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Mistake"];
                };
            };
        };
    };
    replayer_tables_api_download_answer_csv: {
        parameters: {
            query: {
                q: string;
                run?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_tables_api_download_answer_parquet: {
        parameters: {
            query: {
                q: string;
                run?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_tables_api_read_schema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TablesSchema"];
                };
            };
        };
    };
    replayer_uploads_api_list_uploads: {
        parameters: {
            query?: {
                limit?: number;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Listing_Progress_"];
                };
            };
        };
    };
    replayer_uploads_api_begin_upload: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Offer"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Progress"];
                };
            };
        };
    };
    replayer_uploads_api_get_upload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Progress"];
                };
            };
        };
    };
    replayer_uploads_api_discard_upload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replayer_uploads_api_cancel_import: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Progress"];
                };
            };
        };
    };
    replayer_uploads_api_send_part: {
        parameters: {
            query: {
                offset: number;
            };
            header?: never;
            path: {
                id: string;
                number: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/octet-stream": unknown;
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Receipt"];
                };
            };
        };
    };
    replayer_uploads_api_retry_import: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Progress"];
                };
            };
        };
    };
    replayer_uploads_api_start_import: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Progress"];
                };
            };
        };
    };
}

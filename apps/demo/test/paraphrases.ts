// A model-labelled set: a language model wrote these messages and queries, and paired them. No person checked them.

/** Each query means its message, and shares no word with it, not even "the". */
export const paraphrases: { message: string; query: string }[] = [
  ['The login page takes ages to load.', 'slow sign-in screen'],
  ['The process keeps eating RAM until the kernel kills it.', 'memory leak causing crash'],
  ['This spec passes on some runs and fails on others with no code change.', 'flaky intermittent test'],
  ['Two threads each hold a mutex that the other is waiting for, so nothing moves.', 'concurrency deadlock'],
  ['I accidentally pushed our AWS key to a public repo.', 'leaked cloud credentials on GitHub'],
  ['Please undo my last commit but keep the edits.', 'git reset without losing work'],
  ['Can we add a black background theme for people who work at night?', 'dark mode'],
  ['The layout falls apart on phones and small tablets.', 'responsive design broken for mobile'],
  ['Customers were charged twice when they clicked Buy again.', 'duplicate payment billing bug'],
  ['The volume has no free space left, so every write errors out.', 'disk full'],
  ['Translate all the labels into French, German and Spanish.', 'localization for foreign languages'],
  ['Blind visitors cannot use the form with VoiceOver.', 'screen reader accessibility'],
  ['Meetings show up one hour off since the clocks went forward.', 'daylight saving timezone bug'],
  ['Our HTTPS cert ran out yesterday and browsers show a warning.', 'expired SSL certificate'],
  ['Cap each client at 100 calls per minute and answer 429 beyond that.', 'API rate limiting'],
  [
    'User input is concatenated straight into the SELECT, so an attacker could drop tables.',
    'SQL injection vulnerability',
  ],
  ['Return twenty rows at a time with a link to the next page.', 'paginate results'],
  ['The container is 3 GB; a multi-stage build should slim it down.', 'reduce Docker image size'],
  ['Go back to the previous release, production is on fire.', 'roll out an older version after bad deploy'],
  ['People forget their passphrase and need an emailed link to choose a new one.', 'password reset flow'],
  ['This 900-line method should be split into smaller helpers.', 'refactor huge function'],
  ['Delete the functions and imports that nobody calls any more.', 'remove unused dead code'],
  ['Bump all our npm libraries to their newest releases.', 'upgrade outdated dependencies'],
  ['Run the cleanup script automatically every day at 2 am.', 'nightly cron job schedule'],
  ['Keep recent answers in Redis so we do not recompute them.', 'cache results'],
  ['Accented letters appear as question marks and weird symbols.', 'garbled Unicode character encoding'],
  ['Both branches edited the same lines and git cannot combine them.', 'resolve merge conflict'],
  ['The function calls itself forever and never reaches its base case.', 'infinite recursion stack overflow'],
  ['Let users download the report as a file that opens in Excel.', 'export spreadsheet CSV'],
  ['Dump Postgres to S3 daily so we can recover from a disaster.', 'database backup and restore'],
  ['Ask for a six-digit code from an authenticator app after the password.', 'two-factor login verification'],
  ['Our newsletters keep landing in the junk folder.', 'email marked as spam'],
  ['0.1 plus 0.2 gives 0.30000000000000004 in the invoice total.', 'floating point rounding error'],
  ['Shrink uploaded photos to small previews for the gallery.', 'generate image thumbnails'],
  ['If the call fails, try again after 1, 2, 4 and then 8 seconds.', 'retry with exponential backoff'],
  ['Only admins should be allowed to open the settings area.', 'restrict access by role permissions'],
  ['Write a guide that explains to new hires how to get the project running.', 'onboarding setup documentation'],
  ['Wake the on-call engineer by SMS whenever the site goes down.', 'outage alerts and notifications'],
  ['The app must keep working on a plane with no internet.', 'offline support'],
  ['Under EU law we must erase everything we know about a person who asks.', 'GDPR data deletion request'],
].map(([message, query]) => ({ message, query }))

/** Messages on nearby topics, none of which is a query's answer. */
export const distractors: string[] = `
Move the logo on the login page a little to the left.
The dashboard chart should animate when its data arrives.
Add a spinner while the search request is in flight.
The signup form needs a checkbox for the terms of service.
Lazy-load the editor bundle, since few people open it.
The worker uses one CPU core and leaves the others idle.
Print the process id when the daemon starts.
Handle SIGTERM so that open requests can finish.
Raise the file descriptor limit in the systemd unit.
Which allocator does the Rust service use?
Add a unit test for the empty list.
Coverage dropped to 71 percent after the last change.
Replace the Jest mocks with a real in-process server.
The snapshot files need regenerating after the copy change.
Run the integration suite only on pull requests.
Use a pool of four workers for the import.
Make this method async and await the write.
The queue consumer should acknowledge after it has saved.
Explain how channels work in Go.
Promise.all rejects as soon as one input does.
Read the region from an environment variable.
Create a separate AWS account for staging.
Add a CODEOWNERS file to the repository.
The GitHub Action needs a newer checkout step.
Make the bucket name configurable in Terraform.
Write the commit subject in the imperative.
Tag this commit as v2.3.0.
Rename the default branch to main.
Add the build folder to .gitignore.
Who last touched this line according to blame?
Change the primary button from blue to green.
Use a larger font for the headings.
The tooltip is hidden behind the modal.
Center the icon vertically in the toolbar.
Add a favicon and a title to each page.
The iOS build needs a new provisioning profile.
Publish the Android app to the beta track.
Make the table header stick while scrolling.
The sidebar should remember whether it was collapsed.
Switch the cards from flexbox to grid.
Add a coupon field to the checkout.
Show prices with tax included.
The Stripe webhook needs its signature checked.
Send a receipt as a PDF after each order.
Offer a yearly plan beside the monthly one.
Mount the config directory read-only.
Write to a temporary file and rename it into place.
Watch the folder and rebuild when a file changes.
Paths with spaces break the shell script.
Follow symbolic links when walking the tree.
Fix the typo in the welcome banner.
Reword the error message so that it says what to do.
Sort the country list alphabetically.
The placeholder text in the search box is too long.
Use sentence case for all menu labels.
Add a keyboard shortcut for saving a draft.
Validate the postcode before submitting the form.
The dropdown should close on an outside click.
Let people drag rows to reorder them.
Play a short sound when a message arrives.
Show dates as "3 days ago" in the feed.
The calendar week should start on Monday.
Add a date picker to the booking form.
Record how long each step of the pipeline takes.
Store created_at and updated_at on every row.
Redirect www to the bare domain.
Point the DNS record at the new load balancer.
The preflight request is missing a CORS header.
Enable gzip in the nginx configuration.
Port 3000 is already in use by something else.
Document the endpoints in an OpenAPI file.
Return 404 instead of 500 for an unknown id.
Should this route be PUT or PATCH?
Add a GraphQL resolver for the author field.
Put the version number in the URL prefix.
Add an index on orders.customer_id.
This join should be a left join.
Write a migration that adds a nullable nickname column.
Wrap both inserts in one transaction.
Use UUIDs as primary keys.
Highlight the matching words in each search result.
Add a filter for archived projects.
Show the total count above the list.
The empty state needs an illustration.
Group the notifications by project.
Add a health check to the compose file.
The pod is pending because no node matches its selector.
Run the container as a user other than root.
Push the Helm chart to our registry.
Pass the proxy settings as build arguments.
Draft the release notes for Thursday.
Hide the new editor behind a feature flag.
Create a preview environment for each pull request.
Seed staging with a few sample customers.
The changelog should mention the renamed option.
Let people change their display name.
Hash stored passwords with Argon2.
Add a Continue with Google button.
Session cookies should be HttpOnly.
Invite teammates by entering their addresses.
Rename the variable tmp to pendingOrders.
Convert this class component to hooks.
Turn on strict null checks in TypeScript.
Prefer an early return to the nested else.
Make the constructor take an options object.
Format the whole repository with Prettier.
The linter complains about a shadowed name.
Add type hints to the Python module.
Sort the imports by path.
What licence does this library have?
Publish the package under our npm scope.
Move the repository to pnpm workspaces.
Ship both ESM and CommonJS entry points.
Generate source maps in the production build.
Create a virtual environment before running pip.
Add a --verbose flag to the command.
The script should exit with status 1 on bad arguments.
Print a progress bar during the import.
Add tab completion for zsh.
Read the list of hosts from standard input.
Use Redis pub/sub to broadcast presence.
Replace polling with a WebSocket.
Partition the Kafka topic by tenant.
Debounce the resize handler.
Send the events in batches of fifty.
Write a regular expression that matches hex colours.
Trim whitespace from both ends of the name.
Render the comment as Markdown.
Parse the YAML front matter of each post.
Turn the title into a URL slug.
Use binary search, since the array is sorted.
The loop stops one element early.
Walk the graph breadth first.
Use a Set to look up the visited ids.
What is the complexity of this sort?
Plot weekly active users as a line chart.
Add a print stylesheet for the report.
Track clicks on the pricing link.
Compute the median order value per region.
Train the classifier on last month's tickets.
Add an unsubscribe link to the footer.
Embed the tutorial video on the home page.
Allow attachments of up to 25 MB.
Draw the avatar as a circle.
Log each request as one line of JSON.
Attach a trace id to outgoing calls.
Draw a diagram of how the services talk to each other.
Summarise what we decided in yesterday's review.
Add a sitemap for search engines.
Thanks, that works now.
`
  .trim()
  .split('\n')
